package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Small clusters as kubectl and the clouds' tools describe them. */
final class Dumps {
    static final String EKS_POOL = "eks.amazonaws.com/nodegroup";
    static final String UUID = "0cc5a1b2-1111-2222-3333-444455556666";

    private Dumps() {}

    /** A node of 4 cores and 16 GiB; {@code labels} is the inside of a flow mapping. */
    static String node(String name, String providerId, String labels) {
        return "{apiVersion: v1, kind: Node, metadata: {name: " + name + ", labels: {kubernetes.io/hostname: " + name
                + ", "
                + labels + "}}, spec: {providerID: '" + providerId + "'},"
                + " status: {capacity: {cpu: 4, memory: 16070000Ki, pods: 58}, allocatable: {cpu: 3920m}}}";
    }

    /** Its instance id is {@code i-NAME}. */
    static String aws(String name, String zone, String type, String labels) {
        return node(name, "aws:///us-east-1" + zone + "/i-" + name, place("us-east-1" + zone, type) + labels);
    }

    static String eks(String name, String zone, String pool) {
        return aws(name, zone, "m5.xlarge", EKS_POOL + ": " + pool);
    }

    static String gke(String pool, String hash, String zone) {
        String name = "gke-shop-" + pool + "-" + hash + "-x1z2";
        return node(
                name,
                "gce://project/us-central1-" + zone + "/" + name,
                place("us-central1-" + zone, "e2-standard-4") + "cloud.google.com/gke-nodepool: " + pool
                        + ", topology.gke.io/zone: us-central1-" + zone);
    }

    static String instanceGroup(String pool, String hash, String zone) {
        return "https://www.googleapis.com/compute/v1/projects/project/zones/us-central1-" + zone
                + "/instanceGroups/gke-shop-" + pool + "-" + hash + "-grp";
    }

    static String place(String zone, String type) {
        return "topology.kubernetes.io/zone: " + zone + ", node.kubernetes.io/instance-type: " + type + ", ";
    }

    /** Each group is {@code ID MIN TARGET MAX}. */
    static String status(String... groups) {
        StringBuilder text = new StringBuilder("""
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: cluster-autoscaler-status, namespace: kube-system}
                data:
                  status: |
                    autoscalerStatus: Running
                    nodeGroups:
                """);
        for (String group : groups) {
            String[] parts = group.split(" ", -1);
            text.append("    - {name: '" + parts[0] + "', health: {minSize: " + parts[1] + ", cloudProviderTarget: "
                    + parts[2] + ", maxSize: " + parts[3] + "}}\n");
        }
        return text.toString();
    }

    static String autoscaler(String... flags) {
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: cluster-autoscaler, namespace: kube-system},"
                + " spec: {replicas: 0, selector: {matchLabels: {app: ca}}, template: {metadata: {labels: {app: ca}},"
                + " spec: {containers: [{name: ca, image: 'registry.k8s.io/autoscaling/cluster-autoscaler:v1.30.0',"
                + " command: [./cluster-autoscaler, '" + String.join("', '", flags) + "']}]}}}}";
    }

    static String priorities(String pattern) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-priority-expander, namespace:"
                + " kube-system}, data: {priorities: \"{10: ['.*'], 50: ['" + pattern + "']}\"}}";
    }

    static String eksctl(String groups) {
        return "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: shop, region: us-east-1}\n"
                + groups;
    }

    /** Each group as {@code name=size(min..max)}. */
    static String groups(Scenario scenario) {
        return scenario.cluster().nodeGroups().stream()
                .map(group -> group.name() + "=" + group.size() + "(" + group.minSize() + ".." + group.maxSize() + ")")
                .collect(Collectors.joining(" "));
    }

    static NodeGroup group(Scenario scenario, String name) {
        return scenario.cluster().nodeGroups().stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + name + " in " + groups(scenario)));
    }

    /** Each group that grows as {@code name+nodes}. */
    static String growth(Scenario scenario) {
        return scenario.plan().nodeGroups().stream()
                .filter(group -> group.after() > group.before())
                .map(group -> group.name() + "+" + (group.after() - group.before()))
                .collect(Collectors.joining(" "));
    }

    static void assertWarnsOnce(Scenario scenario, String words) {
        assertEquals(
                1,
                scenario.warnings().stream()
                        .filter(warning -> warning.contains(words))
                        .count(),
                () -> words + " in " + scenario.warnings());
    }

    /** Loads without a Scenario, and holds what {@code init} writes to the same result. */
    static Scenario inferred(String... documents) {
        return inferred(() -> Examples.loader(documents));
    }

    static Scenario inferred(Supplier<Scenario.Loader> input) {
        Scenario inferred = input.get().load();
        String yaml = input.get().infer().yaml();
        Scenario written = input.get().text("scenario.yaml", yaml).load();
        assertEquals(inferred.cluster(), written.cluster(), yaml);
        assertEquals(inferred.autoscaler(), written.autoscaler(), yaml);
        assertEquals(inferred.prices(), written.prices(), yaml);
        Plan plan = inferred.plan();
        Plan again = written.plan();
        assertEquals(
                List.of(plan.rounds(), plan.nodeGroups(), plan.nodes(), plan.cost()),
                List.of(again.rounds(), again.nodeGroups(), again.nodes(), again.cost()));
        return inferred;
    }
}
