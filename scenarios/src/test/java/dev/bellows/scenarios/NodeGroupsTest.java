package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.HEAD;
import static dev.bellows.scenarios.Examples.load;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeGroupsTest {
    private static String groups(String... groups) {
        return HEAD + "  nodeGroups:\n  - " + String.join("\n  - ", groups);
    }

    private static String node(String name, String pool, String zone, String spec) {
        return "{apiVersion: v1, kind: Node, metadata: {name: " + name + ", labels: {pool: " + pool
                + ", kubernetes.io/hostname: " + name
                + ", kubernetes.io/arch: arm64, topology.kubernetes.io/zone: " + zone
                + ", topology.ebs.csi.aws.com/zone: " + zone
                + ", node.kubernetes.io/instance-type: small}}, spec: " + spec
                + ", status: {capacity: {cpu: 4, memory: 16Gi, pods: 58}, allocatable: {cpu: 3900m, memory: 15Gi, pods: 58},"
                + " conditions: [{type: Ready, status: 'True'}]}}";
    }

    @Test
    void readsEveryKey() {
        NodeGroup group = load(groups("""
                {name: a, minSize: 1, maxSize: 9, size: 2, exists: true, hourlyPrice: 0.192, spot: true, provisionTime: 2m,
                    capacity: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1}, allocatable: {cpu: 3920m}, labels: {version: 1.10},
                    taints: [{key: team, value: web, effect: NoSchedule}], nodeSelector: {pool: web},
                    instanceTypes: [large, larger], zones: [east, west]}""")).cluster().nodeGroups().get(0);

        NodeSpec node = NodeSpec.builder(Resources.of("4", "16Gi").with("nvidia.com/gpu", 1))
                .allocatable(Resources.NONE.with("cpu", 3920))
                .labels(Map.of("version", "1.10", "pool", "web", Labels.INSTANCE_TYPE, "large"))
                .taints(List.of(new Taint("team", "web", Taint.Effect.NO_SCHEDULE)))
                .spot(true)
                .build();
        assertEquals(
                NodeGroup.builder("a", node)
                        .minSize(1)
                        .maxSize(9)
                        .size(2)
                        .hourlyPrice(0.192)
                        .zones(List.of("east", "west"))
                        .provisionTime(Duration.ofMinutes(2))
                        .build(),
                group);
    }

    @ParameterizedTest
    @CsvSource({"129e6, 129000000", "0.1Gi, 107374183", "1288490188800m, 1288490189", "0x40000000, 1073741824"})
    void readsQuantitiesAsKubernetesHasThem(String memory, long bytes) {
        Scenario scenario = load(groups("{name: a, capacity: {cpu: 1, memory: " + memory + "}}"));

        assertEquals(
                bytes, scenario.cluster().nodeGroups().get(0).node().capacity().memoryBytes());
        assertEquals(List.of(), scenario.warnings());
    }

    @ParameterizedTest
    @CsvSource({"512m, 512Mi", "4096, 4096Mi"})
    void asksAboutAnUnlikelyAmountOfMemory(String memory, String meant) {
        String warning = load(groups("{name: a, capacity: {cpu: 1, memory: " + memory + "}}"))
                .warnings()
                .get(0);

        assertTrue(
                warning.startsWith("in.yaml:6: Scenario test: spec.nodeGroups[0].capacity.memory: ")
                        && warning.contains(meant),
                warning);
    }

    @Test
    void aGroupsOwnKeysWinOverAMergeWhereverItStands() {
        Cluster cluster = load(groups(
                        "&a {name: a, maxSize: 3, capacity: {cpu: 1, memory: 1Gi}}",
                        "{name: b, <<: *a}",
                        "{<<: *a, name: c}"))
                .cluster();

        assertEquals(
                List.of("a3", "b3", "c3"),
                cluster.nodeGroups().stream()
                        .map(group -> group.name() + group.maxSize())
                        .toList());
    }

    @Test
    void aGroupIsLikeItsFirstHealthyNode() {
        Scenario scenario = load(
                groups("{name: web, nodeSelector: {pool: web}}"),
                node("n1", "web", "east", "{unschedulable: true}"),
                node("n2", "web", "west", "{taints: [{key: team, effect: NoExecute}]}"),
                node("n3", "other", "west", "{}"));

        NodeGroup group = scenario.cluster().nodeGroups().get(0);
        assertEquals(2, group.size());
        assertEquals(List.of("west", "east"), group.zones());
        assertEquals(
                Resources.of("3900m", "15Gi").with("pods", 58), group.node().allocatable());
        assertEquals("[team:NoExecute]", group.node().taints().toString());
        assertEquals("arm64", group.node().labels().get(Labels.ARCH));
        assertNull(group.node().labels().get(Labels.HOSTNAME));
        assertEquals(
                List.of("web", "web", ""),
                scenario.cluster().nodes().stream()
                        .map(node -> node.group().orElse(""))
                        .toList());
        assertTrue(
                scenario.warnings().get(0).startsWith("in.yaml:12: Node n3: is in no node group"),
                scenario.warnings().toString());
    }

    @Test
    void whatAGroupStatesWinsOverItsNodes() {
        Cluster cluster = load(
                        groups(
                                "{name: web, nodeSelector: {pool: web}, size: 3, zone: north, instanceType: large, taints: [], capacity: {cpu: 8}, allocatable: {pods: 110}}"),
                        node("n1", "web", "east", "{taints: [{key: team, effect: NoExecute}]}"))
                .cluster();

        NodeSpec template = cluster.nodeGroups().get(0).template();
        assertEquals(3, cluster.nodeGroups().get(0).size());
        assertEquals(Resources.of("8", "16Gi").with("pods", 110), template.capacity());
        assertEquals(Resources.of("7900m", "15Gi").with("pods", 110), template.allocatable());
        assertEquals(List.of(), template.taints());
        assertEquals(
                List.of("north", "north", "large"),
                Stream.of(Labels.ZONE, "topology.ebs.csi.aws.com/zone", Labels.INSTANCE_TYPE)
                        .map(template.labels()::get)
                        .toList());
        assertEquals(4000, cluster.nodes().get(0).spec().capacity().cpuMillis());
    }

    @Test
    void aNodeNamedLikeAGroupsOwnAddsItsMetadata() {
        Scenario scenario = load(
                groups(
                        "{name: pool, size: 2, zones: [east, west], labels: {kubernetes.io/arch: arm64}, capacity: {cpu: 4, memory: 8Gi}}"),
                "{apiVersion: v1, kind: Node, metadata: {name: pool-1, labels: {disk: ssd}, annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true'}}}");

        Node node = scenario.cluster().nodes().get(0);
        assertEquals(Optional.of("pool"), node.group());
        assertTrue(node.scaleDownDisabled() && node.ready());
        assertEquals(4000, node.spec().allocatable().cpuMillis());
        assertEquals(
                List.of("ssd", "west", "arm64"),
                Stream.of("disk", Labels.ZONE, Labels.ARCH)
                        .map(node.spec().labels()::get)
                        .toList());
        assertNull(scenario.cluster().nodeGroups().get(0).node().labels().get("disk"));
        assertEquals(2, scenario.plan().nodeGroups().get(0).before());
        assertEquals(List.of(), scenario.warnings());
    }

    @Test
    void aNodeCannotBeInTwoGroups() {
        InputException e = Examples.refusal(Examples.loader(
                groups("{name: a, nodeSelector: {pool: web}}", "{name: b, nodeSelector: {}}"),
                node("n1", "web", "east", "{}")));

        assertTrue(
                e.getMessage()
                        .startsWith(
                                "in.yaml:7: Scenario test: spec.nodeGroups[1].nodeSelector: selects node n1, and so does"),
                e.getMessage());
    }

    @Test
    void warnsOfPodsOnNodesThatAreNotThere() {
        String pod =
                "{apiVersion: v1, kind: Pod, metadata: {name: NAME}, spec: {nodeName: NAME, containers: [{name: a}]}}";

        Scenario scenario = load(
                groups("{name: pool, size: 2, capacity: {cpu: 4, memory: 8Gi}}"),
                pod.replace("NAME", "pool-1"),
                pod.replace("NAME", "pool-2"),
                pod.replace("NAME", "gone"));

        assertEquals(
                List.of(
                        "in.yaml:10: Pod pool-2: spec.nodeName: node pool-2 is not in the input, so its pods are counted but take no room (and 1 more like it)"),
                scenario.warnings());
    }
}
