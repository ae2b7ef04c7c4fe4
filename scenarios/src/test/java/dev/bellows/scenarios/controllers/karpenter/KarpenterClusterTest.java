package dev.bellows.scenarios.controllers.karpenter;

import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.MACHINES;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.OWN_LABELS;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.POOL;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.claim;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.codesOf;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.loader;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.node;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.scenario;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.specOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KarpenterClusterTest {
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: karpenter, namespace: kube-system}
            spec:
              template:
                metadata: {labels: {app.kubernetes.io/name: karpenter}}
                spec:
                  containers:
                  - name: controller
                    args: [--batch-max-duration, 30s]
                    env:
                    - {name: BATCH_MAX_DURATION, value: 20s}
                    - {name: PREFERENCE_POLICY, value: Ignore}
                    - {name: FEATURE_GATES, value: 'Newer=true,SpotToSpotConsolidation=true'}
            """;

    @Test
    void joinsClaimsWithNodesAndPricesEveryNodeByItsOffering() {
        Scenario scenario = loader(
                        MACHINES,
                        POOL,
                        node(
                                "own",
                                OWN_LABELS + ", karpenter.sh/capacity-type: spot",
                                "deletionTimestamp: '2026-03-02T00:00:00Z', annotations: {karpenter.sh/do-not-disrupt: 'true'}"),
                        node("fixed", "eks.amazonaws.com/nodegroup: system", ""),
                        claim("a", "providerID: 'cloud:///own'"),
                        claim("b", "providerID: 'cloud:///coming'"),
                        claim("c", ""))
                .load();
        List<NodeClaim> claims = specOf(scenario).nodeClaims();

        assertEquals(
                List.of(Optional.of("own"), Optional.empty()),
                claims.stream().map(NodeClaim::node).toList());
        assertEquals(
                List.of(NodeClaim.Stage.INITIALIZED, NodeClaim.Stage.LAUNCHED),
                claims.stream().map(NodeClaim::stage).toList());
        assertTrue(claims.get(0).deleting() && claims.get(0).doNotDisrupt());
        assertEquals(3900, claims.get(1).spec().allocatable().cpuMillis());
        assertEquals(
                List.of(0.25, 0.07),
                scenario.cluster().nodes().stream()
                        .map(node -> node.hourlyPrice().orElseThrow())
                        .toList());
        assertEquals(List.of(), scenario.cluster().nodeGroups());
        assertEquals(List.of("group-not-autoscaled", "nodeclaim-not-launched"), codesOf(scenario));
    }

    @Test
    void makesUpTheClaimOfANodeOnlyIfItsPoolIsThere() {
        Scenario known = loader(MACHINES, POOL, node("n", OWN_LABELS + ", eks.amazonaws.com/compute-type: auto", ""))
                .load();
        Scenario unknown = loader(MACHINES, POOL, node("n", "karpenter.sh/nodepool: other", ""))
                .load();

        assertEquals(Optional.of("n"), specOf(known).nodeClaims().get(0).node());
        assertEquals(List.of("nodeclaims-assumed"), codesOf(known));
        assertEquals(List.of(), specOf(unknown).nodeClaims());
        assertEquals(List.of("karpenter-nodes"), codesOf(unknown));
    }

    @Test
    void aGroupBesideKarpenterIsAutoscaledIfTheClusterAutoscalerRuns() {
        String autoscaler = DEPLOYMENT
                .replace("karpenter", "cluster-autoscaler")
                .replace("args: [--batch-max-duration, 30s]", "command: [./cluster-autoscaler]");
        Scenario both = loader(MACHINES, POOL, autoscaler, node("n", "eks.amazonaws.com/nodegroup: system", ""))
                .load();

        assertEquals(1, both.cluster().nodeGroups().size());
    }

    @Test
    void aFreshStartHasNoClaims() {
        assertEquals(
                List.of(),
                specOf(loader(MACHINES, POOL, node("n", OWN_LABELS, ""))
                                .set("afresh", "true")
                                .load())
                        .nodeClaims());
    }

    @Test
    void flagsWinOverVariablesAndTheScenarioOverBoth() {
        KarpenterSettings settings = specOf(loader(
                                MACHINES,
                                POOL,
                                DEPLOYMENT,
                                scenario(
                                        "karpenter: {provisionTime: 45s, settings: {preference-policy: Respect, min-values-policy: BestEffort}}"))
                        .load())
                .settings();

        assertEquals(
                List.of(false, true, true),
                List.of(
                        settings.ignoresPreferences(),
                        settings.bestEffortMinValues(),
                        settings.spotToSpotConsolidation()));
        assertEquals(Duration.ofSeconds(30), settings.batchMaxDuration());
        assertEquals(Duration.ofSeconds(45), settings.provisionTime());
    }

    @Test
    void saysThatOnlyPodsCanAskNotToBeDisrupted() {
        String misplaced =
                DEPLOYMENT.replace("namespace: kube-system", "annotations: {karpenter.sh/do-not-disrupt: 'true'}");

        assertEquals(
                List.of("annotation-on-controller"),
                codesOf(loader(MACHINES, POOL, misplaced).load()));
    }

    @Test
    void doubtsASettingThatComesFromElsewhere() {
        String indirect = DEPLOYMENT.replace("value: Ignore", "valueFrom: {configMapKeyRef: {name: a, key: b}}");

        assertEquals(
                List.of("karpenter-setting-unread"),
                codesOf(loader(MACHINES, POOL, indirect).load()));
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
            cpu: 3900m          | cpu: 5              | spec.types[0].allocatable.cpu
            cpu: 4,             | ''                  | spec.types[0].capacity.cpu
            zone: a             | zone: b             | spec.types[0].offerings[1]
            hourlyPrice: 0.25   | price: 0.25         | spec.types[0].offerings[1].price
            capacityType: spot  | capacityType: Spot  | spec.types[0].offerings[2].capacityType
            bellows.dev/v1      | bellows.dev/v2      | apiVersion
            """)
    void refusesFaultyMachines(String right, String wrong, String field) {
        assertEquals(
                field,
                assertThrows(InputException.class, loader(MACHINES.replace(right, wrong), POOL)::load)
                        .field());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"true, true, true", "10m, true, false", "false, false, false", "0s, false, false", "1d, false, false"})
    void readsForHowLongAPodIsProtected(String value, boolean atFirst, boolean later) {
        Pod pod = loader(MACHINES, POOL, """
                apiVersion: v1
                kind: Pod
                metadata: {name: p, annotations: {karpenter.sh/do-not-disrupt: '%s'}}
                spec: {containers: [{name: app}]}
                status: {startTime: '2026-03-01T00:00:00Z'}
                """.formatted(value))
                .load()
                .cluster()
                .pods()
                .get(0);

        assertEquals(
                List.of(atFirst, later),
                Stream.of(9, 10)
                        .map(minutes -> pod.shape()
                                .doNotDisrupt()
                                .filter(rule -> rule.isActive(Optional.of(Duration.ofMinutes(minutes))))
                                .isPresent())
                        .toList());
        assertEquals(atFirst != later, pod.started().isPresent());
    }
}
