package dev.bellows.scenarios.serve.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.bellows.scenarios.serve.ClusterKnowledge;
import dev.bellows.scenarios.serve.GroupTemplate;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.dataformat.yaml.YAMLMapper;

class ObservedClusterTest {
    private static final String OF_AGENT =
            "ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: u, controller: true}]";

    private final ObservedObjectReader reader = new ObservedObjectReader();

    private static String json(String yaml) {
        return YAMLMapper.shared().readTree(yaml).toString();
    }

    private Optional<ObservedPod> pod(String name, String metadata, String spec, String phase) {
        return reader.pod(json("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %s, %s}
                spec: {containers: [{name: c, resources: {requests: {cpu: 1}}}], %s}
                status: {phase: %s}
                """.formatted(name, metadata, spec, phase)));
    }

    /** With one node, and a DaemonSet whose limit of 100m is a request only once its pod is admitted. */
    private ClusterKnowledge told(Optional<ObservedPod> pod, String pool, GroupTemplate.Origin origin) {
        ObservedCluster cluster = new ObservedCluster(
                OptionalInt.of(1),
                reader.node(json("""
                        apiVersion: v1
                        kind: Node
                        metadata: {name: one, labels: {pool: a, kubernetes.io/hostname: one}}
                        status: {capacity: {cpu: 4, memory: 8Gi}}
                        """)).stream().toList(),
                reader.daemonSet(json("""
                        apiVersion: apps/v1
                        kind: DaemonSet
                        metadata: {name: agent}
                        spec: {template: {spec: {containers: [{name: c, resources: {limits: {cpu: 100m}}}]}}}
                        """)).map(List::of),
                Optional.of(pod.stream().toList()));
        return cluster.knowledge(List.of(offer(pool, origin)), AutoscalerSettings.defaults(), OptionalInt.of(99));
    }

    private static OfferedOption offer(String pool, GroupTemplate.Origin origin) {
        Map<String, String> labels = Map.of("pool", pool, "kubernetes.io/hostname", "template");
        return new OfferedOption(
                "g",
                1,
                List.of(),
                OfferedOption.template(labels, Map.of("cpu", "4", "memory", "8Gi"), Map.of()),
                origin);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            running            |                                                 | nodeName: one                 | Running   | 1100 | 100
            pending            |                                                 |                               | Pending   | 1100 | 100
            finished           |                                                 | nodeName: one                 | Succeeded | 100  | 100
            expendable         |                                                 | priority: -11                 | Pending   | 100  | 100
            at the cutoff      |                                                 | priority: -10                 | Pending   | 1100 | 100
            gated              |                                                 | schedulingGates: [{name: g}]  | Pending   | 100  | 100
            on a deleted node  |                                                 | nodeName: gone                | Running   | 100  | 100
            static             | annotations: {kubernetes.io/config.mirror: x}   | nodeName: one                 | Running   | 1100 | 1100
            daemon, as it runs | AGENT                                           | nodeName: one                 | Running   | 1000 | 1000
            daemon, pending    | AGENT                                           |                               | Pending   | 100  | 100
            """)
    void countsAPodAsTheAutoscalerSeesIt(
            String what, String metadata, String spec, String phase, long total, long load) {
        ClusterKnowledge known = told(
                pod("p", metadata == null ? "" : metadata.replace("AGENT", OF_AGENT), spec == null ? "" : spec, phase),
                "a",
                GroupTemplate.Origin.REAL_NODE);
        assertEquals(OptionalInt.of(1), known.registeredNodes());
        assertEquals(Optional.of(total), known.totalRequests().map(Resources::cpuMillis));
        assertEquals(load, known.daemonSetLoads().get("g").cpuMillis());
    }

    @ParameterizedTest
    @CsvSource({"PROVIDER, 0", "REAL_NODE, 100"})
    void anEmptyGroupsDaemonSetsAreAdmittedOnlyInACopyOfANode(GroupTemplate.Origin origin, long load) {
        assertEquals(
                load,
                told(Optional.empty(), "b", origin).daemonSetLoads().get("g").cpuMillis());
    }

    @Test
    void beforeTheFirstStateOnlyWhatWasStatedIsTold() {
        for (OptionalInt stated : List.of(OptionalInt.empty(), OptionalInt.of(7))) {
            assertEquals(
                    ClusterKnowledge.ofSize(stated),
                    ObservedCluster.UNKNOWN.knowledge(
                            List.of(offer("a", GroupTemplate.Origin.PROVIDER)), AutoscalerSettings.defaults(), stated));
        }
    }

    @Test
    void replicasShareWhatIsKeptOfThem() {
        assertSame(
                pod("p", "", "nodeName: one", "Running").orElseThrow().footprint(),
                pod("q", "", "nodeName: two", "Running").orElseThrow().footprint());
    }
}
