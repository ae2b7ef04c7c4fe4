package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.format.platform.PlatformDetection;
import dev.bellows.scenarios.format.platform.PlatformWarning;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.ObjectsFixture;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
    private static Scenario load(String spec, String objects) {
        return Scenario.loader()
                .text("in.yaml", "apiVersion: bellows.dev/v1\nkind: Scenario\nspec: {" + spec + "}\n---\n" + objects)
                .load();
    }

    private static NodeGroup group(String spec, String keys) {
        return load(spec + "nodeGroups: [{name: g, " + keys + "}]", "")
                .cluster()
                .nodeGroups()
                .get(0);
    }

    @ParameterizedTest(name = "{0} {1} {2}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
        ip-1     | eks.amazonaws.com/nodegroup: a               | aws:///us-east-1a/i-1            | EKS
        ip-1     | a: b                                         | aws:///us-east-1a/i-1            | EKS
        ip-1     | kops.k8s.io/instancegroup: a                 | aws:///us-east-1a/i-1            | KOPS
        ip-1     | node-role.kubernetes.io/control-plane: a     | aws:///us-east-1a/i-1            | PLAIN
        gke-a-1  | cloud.google.com/gke-nodepool: a             | gce://p/us-central1-a/gke-a-1    | GKE
        gk3-a-1  | cloud.google.com/gke-nodepool: a             | gce://p/us-central1-a/gk3-a-1    | GKE_AUTOPILOT
        worker   | node.kubernetes.io/instance-type: e2-medium  | gce://p/us-central1-a/worker     | PLAIN
        worker   | node.kubernetes.io/instance-type: e2-medium  | ''                               | GKE
        aks-a-1  | kubernetes.azure.com/agentpool: a            | azure:///subscriptions/s/aks-a   | AKS
        worker   | node.kubernetes.io/instance-type: m5.large   | hcloud://1                       | HETZNER
        worker   | node.kubernetes.io/instance-type: m5.large   | openstack:///1                   | PLAIN
        """)
    void isToldByTheNodes(String name, String label, String providerId, Platform expected) {
        KubernetesObjects objects = ObjectsFixture.withControllers(new Warnings());
        Source.text(
                        "n.yaml",
                        "{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {%s}}, spec: {providerID: '%s'}, status: {capacity: {cpu: 2, memory: 4Gi}}}"
                                .formatted(name, label, providerId))
                .read(objects::add);

        assertEquals(Optional.of(expected), PlatformDetection.of(objects.nodes(), Optional.empty(), Optional.empty()));
    }

    @ParameterizedTest(name = "{0} with {1}: {2} is {3}")
    @CsvSource(delimiter = '|', textBlock = """
        m6i.large       | ''                                                | expander                         | [least-waste]
        m6i.large       | 'autoscalerVersion: 1.30,'                        | expander                         | [random]
        m6i.large       | 'autoscalerVersion: v1.34.2,'                     | expander                         | [least-waste]
        m6i.large       | 'autoscalerVersion: v1.34.2,'                     | frequent-loops-enabled           | false
        Standard_D4s_v5 | ''                                                | expander                         | [random]
        Standard_D4s_v5 | ''                                                | skip-nodes-with-local-storage    | false
        Standard_D4s_v5 | 'autoscaler: {expander: most-pods},'              | expander                         | [most-pods]
        Standard_D4s_v5 | 'autoscalerVersion: 1.36,'                        | skip-nodes-with-local-storage    | true
        n2-standard-4   | ''                                                | expander                         | [price]
        n2-standard-4   | 'platform: kops,'                                 | expander                         | [least-waste]
        n2-standard-4   | 'pricing: {region: nowhere1},'                    | expander                         | [least-waste]
        n2-standard-4   | ''                                                | balancing-label                  | [cloud.google.com/gke-nodepool]
        n2-standard-4   | 'autoscaler: {balance-similar-node-groups: true},' | balancing-label                  | []
        n2-standard-4   | ''                                                | scale-down-utilization-threshold | 0.5
        n2-standard-4   | 'autoscalingProfile: optimize-utilization,'       | scale-down-utilization-threshold | 0.85
        """)
    void givesTheFlagsThatAreNotSet(String type, String spec, String flag, String expected) {
        Scenario scenario = load(spec + "nodeGroups: [{name: g, instanceType: " + type + "}]", "");

        assertEquals(
                expected,
                String.valueOf(scenario.autoscaler().get(Flag.named(flag).orElseThrow())));
    }

    @Test
    void aGkePoolWithoutAPricePutsTheChoiceInDoubt() {
        Scenario scenario = load("platform: gke, nodeGroups: [{name: g, capacity: {cpu: 4, memory: 8Gi}}]", "");

        assertTrue(scenario.diagnostics().stream().anyMatch(PlatformWarning.PLATFORM_WEIGHS_UNKNOWN_PRICES::describes));
    }

    @ParameterizedTest(name = "{1} keeps back {2}m and {3}Mi")
    @CsvSource(delimiter = '|', textBlock = """
        ''                | 'kubelet: {maxPods: 110}'                                              | 70  | 674
        ''                | 'kubelet: {maxPods: 110}, nodeImage: BOTTLEROCKET_x86_64'              | 70  | 1565
        ''                | 'kubelet: {kubeReserved: {cpu: 300m}, systemReserved: {memory: 1Gi}}'  | 300 | 1698
        ''                | 'kubelet: {evictionHard: {memory.available: 500Mi}}'                   | 70  | 1074
        ''                | 'kubelet: {evictionHard: {memory.available: 10%}}'                     | 70  | 1352
        'platform: kops,' | 'spot: false'                                                          | 0   | 100
        """)
    void reservesWhatTheGroupOrElseThePlatformSays(String spec, String keys, long cpu, long mib) {
        NodeSpec node = group(spec, "instanceType: m6i.large, " + keys).node();

        assertEquals(cpu, node.capacity().cpuMillis() - node.allocatable().cpuMillis());
        assertEquals(mib, (node.capacity().memoryBytes() - node.allocatable().memoryBytes()) >> 20);
    }

    @ParameterizedTest(name = "{0} has {1}")
    @CsvSource(delimiter = '|', textBlock = """
        'instanceType: t2a-standard-4, taints: [{key: a, effect: NoSchedule}]'                     | [a, kubernetes.io/arch]
        'instanceType: t2a-standard-4, taints: []'                                                 | []
        'instanceType: n1-standard-4, capacity: {nvidia.com/gpu: 1}'                               | [nvidia.com/gpu]
        'instanceType: n2-standard-4, nodeImage: WINDOWS_LTSC_CONTAINERD'                          | [node.kubernetes.io/os]
        'instanceType: Standard_D4s_v5, spot: true'                                                | [kubernetes.azure.com/scalesetpriority]
        'instanceType: m7g.large'                                                                  | []
        """)
    void addsItsTaintsToTheGroupsOwn(String keys, String expected) {
        assertEquals(
                expected,
                group("", keys).node().taints().stream()
                        .map(Taint::key)
                        .toList()
                        .toString());
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource({"'spot: false', 110", "'prefixDelegation: false', 29", "'nodeImage: WindowsServer2022CoreContainer', 9"
    })
    void theClustersPrefixDelegationHoldsForItsLinuxGroups(String keys, long slots) {
        NodeSpec node = group("prefixDelegation: true,", "instanceType: m6i.large, " + keys)
                .node();

        assertEquals(slots, node.allocatable().get(Resources.PODS));
    }

    @Test
    void onAwsAnEmptyGroupIsOnlyItsMachineAndItsTags() {
        NodeGroup group = group(
                "",
                "instanceType: m6i.large, zone: us-east-1b, labels: {a: b, c: d}, taints: [{key: t, effect: NoSchedule}], template: {labels: {a: b}}");
        NodeSpec seen = group.providerTemplate().orElseThrow().node();

        assertEquals(Resources.of(2000, 8L << 30).with(Resources.PODS, 110), seen.allocatable());
        assertEquals("b", seen.labels().get("a"));
        assertEquals("us-east-1b", seen.labels().get("topology.ebs.csi.aws.com/zone"));
        assertFalse(seen.labels().containsKey("c"));
        assertEquals(List.of(), seen.taints());
        assertEquals("d", group.node().labels().get("c"));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
        'spot: false'                    | false
        'template: {}'                   | true
        'hasHadNode: false'              | true
        'template: {}, hasHadNode: true' | false
        """)
    void theProvidersTemplateHoldsOnlyWhereTheGroupSaysSo(String keys, boolean holds) {
        assertEquals(
                holds,
                group("", "instanceType: m6i.large, " + keys).providerTemplate().isPresent());
    }

    @ParameterizedTest(name = "{0}{1}")
    @CsvSource(delimiter = '|', textBlock = """
        'autoscalerVersion: latest,'    | 'spot: false'                                       | such as 1.32
        'autoscalingProfile: balanced,' | 'spot: false'                                       | is a setting of GKE
        ''                              | 'diskSize: 100'                                     | such as 100Gi
        ''                              | 'onDemand: {base: 1}'                               | add spot: true
        ''                              | 'kubelet: {evictionHard: {memory.available: 120%}}' | from 0% to 100%
        """)
    void refusesWhatCannotBeMeant(String spec, String keys, String words) {
        String message = assertThrows(InputException.class, () -> group(spec, "instanceType: m6i.large, " + keys))
                .getMessage();

        assertTrue(message.contains(words), message);
    }
}
