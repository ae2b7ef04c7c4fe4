package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.scenarios.input.InputException;
import java.util.List;

/** Small inputs for the loader's tests. */
final class Examples {
    /** Four lines, so that what a test adds to the spec starts on line 5. */
    static final String HEAD = "apiVersion: bellows.dev/v1\nkind: Scenario\nmetadata: {name: test}\nspec:\n";

    static final String GROUPS = "  nodeGroups: [{name: pool, hourlyPrice: 0.25, capacity: {cpu: 4, memory: 16Gi}}]\n";

    static final String SCENARIO = HEAD + GROUPS;

    private Examples() {}

    static String deployment(String name, int replicas) {
        return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + "}, spec: {replicas: " + replicas
                + ", selector: {matchLabels: {app: " + name + "}}, template: {metadata: {labels: {app: " + name + "}},"
                + " spec: {containers: [{name: app, resources: {requests: {cpu: 1, memory: 1Gi}}}]}}}}\n";
    }

    static Scenario.Loader loader(String... documents) {
        return Scenario.loader().text("in.yaml", String.join("\n---\n", documents));
    }

    static Scenario load(String... documents) {
        return loader(documents).load();
    }

    static InputException refusal(Scenario.Loader loader) {
        return assertThrows(InputException.class, loader::load);
    }

    /** Each workload as {@code name=replicas}, in the cluster's order. */
    static List<String> workloads(Scenario scenario) {
        return scenario.cluster().workloads().stream()
                .map(workload -> workload.ref().name() + "=" + workload.replicas())
                .toList();
    }
}
