package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.ONE_CONTAINER;
import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.ownedBy;
import static dev.bellows.scenarios.kubernetes.Input.ownedPod;
import static dev.bellows.scenarios.kubernetes.Input.pod;
import static dev.bellows.scenarios.kubernetes.Input.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodsTest {
    private static String withStatus(String metadata, String node, String status) {
        return object(
                "v1/Pod", metadata, "spec: {nodeName: '%s', %s}, status: {%s}".formatted(node, ONE_CONTAINER, status));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            CA/safe-to-evict: 'true'              | ''                                    | ORDINARY YES - 0
            CA/safe-to-evict: 'false'             | ''                                    | ORDINARY NO - 0
            CA/safe-to-evict: on-completion       | ''                                    | ORDINARY ON_COMPLETION - 0
            CA/daemonset-pod: 'true'              | ''                                    | DAEMON UNSTATED - 0
            kubernetes.io/config.mirror: abc      | ''                                    | MIRROR UNSTATED - 0
            controller.kubernetes.io/pod-deletion-cost: '-5' | ''                         | ORDINARY UNSTATED - -5
            ''                                    | {name: a, emptyDir: {medium: Memory}} | ORDINARY UNSTATED - 0
            ''                                    | {name: a, secret: {}}, {name: b}      | ORDINARY UNSTATED b 0
            CA/safe-to-evict-local-volumes: a     | {name: a, emptyDir: {}}, {name: b, hostPath: {}} | ORDINARY UNSTATED b 0
            CA/safe-to-evict-local-volumes: 'a,b' | {name: a, emptyDir: {}}, {name: b, hostPath: {}} | ORDINARY UNSTATED - 0
            """)
    void eviction(String annotation, String volumes, String expected) {
        PodShape shape = read(pod(
                        "name: p, annotations: {" + annotation.replace("CA/", "cluster-autoscaler.kubernetes.io/")
                                + "}",
                        ONE_CONTAINER + ", volumes: [" + volumes + "]"))
                .pod()
                .shape();
        assertEquals(
                expected,
                shape.role() + " " + shape.safeToEvict() + " "
                        + shape.localVolume().orElse("-") + " " + shape.deletionCost());
    }

    @ParameterizedTest(name = "on [{0}] with {1}")
    @CsvSource(delimiter = '|', textBlock = """
            a  | phase: Succeeded                                               | []
            a  | phase: Failed                                                  | []
            a  | phase: Running                                                 | [a true]
            a  | phase: Running, conditions: [{type: Ready, status: 'False'}]   | [a false]
            a  | phase: Pending                                                 | [a false]
            '' | phase: Pending, conditions: [{type: Ready, status: 'False'}]   | [pending true]
            '' | phase: Pending, nominatedNodeName: b                           | [b false]
            """)
    void status(String node, String status, String expected) {
        List<String> pods =
                read(pod("name: p", ONE_CONTAINER), withStatus("name: p", node, status)).inventory().pods().stream()
                        .map(pod -> pod.node().orElse("pending") + " " + pod.ready())
                        .toList();
        assertEquals(expected, pods.toString());
    }

    @Test
    void aTerminatingPodStaysForItsGracePeriodIfItHasANode() {
        String deleted = ", deletionTimestamp: '2026-02-01T00:01:00Z', deletionGracePeriodSeconds: 60";
        Input input = read(
                pod("name: bound" + deleted, ONE_CONTAINER + ", nodeName: a, terminationGracePeriodSeconds: 60"),
                pod("name: unbound" + deleted, ONE_CONTAINER));
        assertEquals(
                Optional.of(Instant.parse("2026-02-01T00:02:00Z")), input.pod().deleted());
        assertEquals(
                Optional.of(Instant.parse("2026-02-01T00:00:00Z")),
                input.inventory().newestTimestamp());
    }

    @Test
    void theNewestTimestampMayBeOfAnyKind() {
        Inventory inventory = read(
                        withStatus(
                                "name: p, creationTimestamp: '2026-02-01T00:00:00Z'",
                                "a",
                                "conditions: [{type: Ready, lastTransitionTime: '2026-02-02T00:00:00Z'}]"),
                        object("v1/Secret", "name: a, creationTimestamp: '2026-02-01T23:00:00-02:00'", ""),
                        object("v1/Secret", "name: b, creationTimestamp: redacted", ""))
                .inventory();
        assertEquals(
                Instant.parse("2026-02-02T01:00:00Z"),
                inventory.toCluster().build().now());
        assertEquals(
                Optional.of(Instant.parse("2026-02-01T00:00:00Z")),
                inventory.pods().get(0).created());
        assertEquals(
                "in.yaml:1: Pod p: spec.nodeName",
                String.valueOf(inventory.nodeReferences().get("a")));
    }

    @Test
    void podsThatDifferInNothingThatMattersShareAShape() {
        String[] documents = Stream.of("a", "b")
                .map(node -> pod(
                        "name: d-%s, labels: {apps.kubernetes.io/pod-index: %s}, %s"
                                .formatted(node, node, ownedBy("DaemonSet/d")),
                        ("nodeName: N, containers: [{env: [{name: N}]}], volumes: [{name: token-N, projected: {}}],"
                                        + " affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                                        + " {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [N]}]}]}}}")
                                .replaceAll("\\bN\\b", node)))
                .toArray(String[]::new);
        List<Pod> pods = read(documents).inventory().pods();
        assertSame(pods.get(0).shape(), pods.get(1).shape());
        assertEquals(PodShape.Role.DAEMON, pods.get(0).shape().role());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            namespace: other  | containers: [{}]
            labels: {a: b}    | containers: [{}]
            annotations: {kubernetes.io/config.mirror: x} | containers: [{}]
            ''                | containers: [{}, {}]
            ''                | containers: [{}], initContainers: [{restartPolicy: Always}]
            ''                | containers: [{ports: [{hostPort: 1}]}]
            ''                | containers: [{}], priority: 1
            ''                | containers: [{}], volumes: [{name: v}]
            ''                | containers: [{}], affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z}]}}
            """)
    void podsThatDifferInAnythingThatMattersDoNot(String metadata, String spec) {
        List<Pod> pods = read(pod("name: a", "containers: [{}]"), pod("name: b, " + metadata, spec))
                .inventory()
                .pods();
        assertNotEquals(pods.get(0).shape(), pods.get(1).shape());
    }

    @Test
    void aLabelOfOnePodIsKeptIfSomethingSelectsIt() {
        String label = "statefulset.kubernetes.io/pod-name";
        Input input = read(
                Input.controller("StatefulSet", 2, ONE_CONTAINER),
                ownedPod("web-0", "StatefulSet/web", label + ": web-0"),
                object(
                        "policy/v1/PodDisruptionBudget",
                        "name: b",
                        "spec: {selector: {matchLabels: {" + label + ": web-1}}}"));
        assertEquals("web-0", input.pod().shape().labels().get(label));
        assertEquals("web-1", input.workload().ordinalShapes().get(1).labels().get(label));
    }
}
