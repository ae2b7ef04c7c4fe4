package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A snapshot of a cluster that runs Karpenter reads as its dump does. */
class KarpenterSnapshotTest {
    private static final String POOL = """
            apiVersion: karpenter.sh/v1
            kind: NodePool
            metadata: {name: default}
            spec:
              weight: 10
              limits: {cpu: '100'}
              disruption:
                consolidateAfter: 1m
                consolidationPolicy: WhenEmpty
                budgets: [{nodes: '0', reasons: [Drifted], schedule: '@daily', duration: 1h}]
              template:
                metadata: {labels: {team: shop}, annotations: {example.com/token: private}}
                spec:
                  expireAfter: 48h
                  terminationGracePeriod: 1h
                  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
                  requirements: [{key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i, c6i], minValues: 2}]
                  taints: [{key: team, value: shop, effect: NoSchedule}]
                  startupTaints: [{key: warming, effect: NoSchedule}]
            ---
            apiVersion: karpenter.k8s.aws/v1
            kind: EC2NodeClass
            metadata: {name: default}
            spec:
              role: private
              userData: echo private
              amiSelectorTerms: [{alias: al2023@latest}]
              subnetSelectorTerms: [{tags: {owner: private}}]
              kubelet: {maxPods: 40}
            """;

    private static final String HASH =
            "annotations: {karpenter.sh/nodepool-hash: '17', karpenter.sh/nodepool-hash-version: v3}";

    private static final String DUMP =
            POOL.replace("metadata: {name: default}", "metadata: {name: default, uid: u, " + HASH + "}")
                            .replace("  role:", "  metadataOptions: {httpTokens: required}\n  role:")
                    + """
            ---
            apiVersion: karpenter.sh/v1
            kind: NodeClaim
            metadata:
              name: default-x
              uid: c
              creationTimestamp: '2026-03-01T00:00:00Z'
              labels: {karpenter.sh/nodepool: default, karpenter.sh/capacity-type: spot, karpenter.sh/initialized: 'true',
                node.kubernetes.io/instance-type: m6i.large, topology.kubernetes.io/zone: eu-west-1a}
              %s
            spec: {expireAfter: 24h, terminationGracePeriod: 1h, startupTaints: [{key: warming, effect: NoSchedule}]}
            status:
              providerID: aws:///eu-west-1a/i-1
              imageID: private
              capacity: {cpu: '2', memory: 7577Mi, pods: '40'}
              lastPodEventTime: '2026-03-01T02:00:00Z'
              conditions: [{type: Drifted, status: 'True', message: private, lastTransitionTime: '2026-03-01T01:00:00Z'}]
            ---
            apiVersion: v1
            kind: Node
            metadata:
              name: one
              uid: n
              annotations: {karpenter.sh/do-not-disrupt: 'true'}
              labels: {karpenter.sh/nodepool: default, karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: spot,
                node.kubernetes.io/instance-type: m6i.large, topology.kubernetes.io/zone: eu-west-1a}
            spec: {providerID: aws:///eu-west-1a/i-1}
            status: {capacity: {cpu: '2', memory: 7900Mi, pods: '40'}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: scaler, namespace: kube-system, uid: d}
            spec:
              template:
                spec:
                  containers:
                  - name: controller
                    image: public.ecr.aws/karpenter/controller:1.13.0
                    args: [--min-values-policy=BestEffort, --cluster-name=private]
                    env:
                    - {name: FEATURE_GATES, value: SpotToSpotConsolidation=true}
                    - {name: VM_MEMORY_OVERHEAD_PERCENT, value: '0.05'}
                    - {name: CLUSTER_ENDPOINT, value: private}
            """.formatted(HASH);

    @Test
    void keepsAllThatIsReadAndNothingPrivate() {
        String snapshot = SnapshotFiles.of(DUMP);

        assertTrue(read(DUMP).settings().bestEffortMinValues());
        assertEquals(read(DUMP).settings(), read(snapshot).settings());
        assertEquals(read(DUMP).nodeClaims(), read(snapshot).nodeClaims());
        assertTrue(read(DUMP).equals(read(snapshot)));
        assertFalse(snapshot.contains("private"));
    }

    @Test
    void manifestsAfterItMakeNodesDriftOnlyIfTheyDiffer() {
        for (String cluster : List.of(DUMP, SnapshotFiles.of(DUMP))) {
            KarpenterSpec same = read(cluster, POOL);
            KarpenterSpec changed = read(cluster, POOL.replace("maxPods: 40", "maxPods: 50"));

            assertEquals(
                    same.nodeClaims().get(0).nodePoolHash(),
                    same.nodePoolsAt(0).get(0).hash());
            assertNotEquals(
                    changed.nodeClaims().get(0).nodePoolHash(),
                    changed.nodePoolsAt(0).get(0).hash());
        }
    }

    /** Karpenter's hash leaves out the requirements, and the API server fills in what a manifest leaves to its default. */
    @Test
    void aPoolThatOnlyAllowsMoreMakesNoNodeDrift() {
        String stored = DUMP.replace("expireAfter: 48h", "expireAfter: 720h");
        String wider = POOL.replace("[m6i, c6i]", "[m6i, c6i, r6i]").replace("      expireAfter: 48h\n", "");

        KarpenterSpec spec = read(SnapshotFiles.of(stored), wider);

        assertEquals(
                spec.nodeClaims().get(0).nodePoolHash(),
                spec.nodePoolsAt(0).get(0).hash());
    }

    private static KarpenterSpec read(String... files) {
        Scenario.Loader loader = Scenario.loader().set("duration", "1h");
        Stream.of(files).forEach(text -> loader.text("input", text));
        return KarpenterSpec.in(loader.load().timeline().orElseThrow().controllers());
    }
}
