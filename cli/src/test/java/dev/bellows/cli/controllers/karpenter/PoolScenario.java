package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Scenarios with one NodePool, {@code default}, over a small and a large machine in two zones. */
final class PoolScenario {
    static final String MACHINES = """
            apiVersion: bellows.dev/v1
            kind: InstanceTypes
            metadata: {name: types}
            spec:
              types:
              - name: small
                capacity: {cpu: 2, memory: 8Gi, pods: 110}
                labels: {kubernetes.io/arch: amd64, kubernetes.io/os: linux}
                offerings:
                - {zone: a, capacityType: on-demand, hourlyPrice: 1}
                - {zone: b, capacityType: on-demand, hourlyPrice: 1.1}
                - {zone: a, capacityType: spot, hourlyPrice: 0.4}
              - name: large
                capacity: {cpu: 8, memory: 32Gi, pods: 110}
                labels: {kubernetes.io/arch: amd64, kubernetes.io/os: linux}
                offerings:
                - {zone: a, capacityType: on-demand, hourlyPrice: 3}
            """;

    static final String ON_DEMAND =
            "requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}]";
    static final String ONLY_SMALL =
            "requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [small]}]";
    static final String ANY = "requirements: []";
    static final String NEVER = "consolidateAfter: Never";

    private PoolScenario() {}

    /** The arguments are the insides of flow mappings: of the template's spec, and of {@code disruption}. */
    static String pool(String name, String template, String disruption) {
        return """
                apiVersion: karpenter.sh/v1
                kind: NodePool
                metadata: {name: %s}
                spec:
                  template:
                    spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, %s}
                  disruption: {%s}
                """.formatted(name, template, disruption);
    }

    static String pool(String template, String disruption) {
        return pool("default", template, disruption);
    }

    static String web(int replicas, String cpu) {
        return web(replicas, cpu, "");
    }

    static String web(int replicas, String cpu, String annotations) {
        return """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web}
                spec:
                  replicas: %d
                  selector: {matchLabels: {app: web}}
                  template:
                    metadata: {labels: {app: web}, annotations: {%s}}
                    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: %s, memory: 256Mi}}}]}
                """.formatted(replicas, annotations, cpu);
    }

    /** Writes the Scenario with that inside of its spec, the machines and the objects, and gives the file's path. */
    static String write(Path folder, String spec, String... objects) throws IOException {
        String scenario =
                "apiVersion: bellows.dev/v1\nkind: Scenario\nmetadata: {name: pools}\nspec: {startTime: '2026-03-04T10:00:00Z', "
                        + spec + "}\n";
        return Files.writeString(
                        folder.resolve("scenario.yaml"),
                        String.join("---\n", scenario, MACHINES, String.join("---\n", objects)))
                .toString();
    }

    static JsonNode simulate(Path folder, String spec, String... objects) throws IOException {
        return Run.bellows("simulate", write(folder, spec, objects), "-o", "json")
                .json();
    }

    /** Each change as {@code group delta instanceType capacityType reason}. */
    static List<String> changes(JsonNode run) {
        return run.required("changes")
                .valueStream()
                .map(change -> Stream.of("nodeGroup", "delta", "instanceType", "capacityType", "reason")
                        .filter(change::has)
                        .map(field -> change.get(field).asString())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    static int secondOf(JsonNode run, int change) {
        return run.requiredAt("/changes/" + change + "/atSeconds").asInt();
    }
}
