package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The formulas are those of upstream's {@code linear_controller.go} and {@code ladder_controller.go}. */
class ProportionalAutoscalerTest {
    private static final String CASE = "proportional-placeholders";

    @Test
    void placeholdersFollowTheNodesThatTheyBring() {
        assertEquals(
                4,
                CaseAnswer.of(CASE, "simulate input.yaml").deltas().stream()
                        .mapToInt(delta -> delta)
                        .sum());
        CaseAnswer.of(CASE, "plan input.yaml").assertGrows(4);
    }

    private static Run plan(String parameters, String flag) {
        return Run.plan("""
                apiVersion: bellows.dev/v1
                kind: Scenario
                spec:
                  nodeGroups: [{name: work, size: 5, maxSize: 5, hourlyPrice: 1, capacity: {cpu: 3900m, memory: 16Gi}}]
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: dns}
                spec: {replicas: 77, template: {spec: {containers: [{name: dns}]}}}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: sizer}
                spec:
                  template:
                    spec:
                      containers:
                      - name: sizer
                        command: [/cluster-proportional-autoscaler, --target=Deployment/dns, --configmap=sizer, '--default-params=%s', '%s']
                """.formatted(parameters, flag), "-o", "json");
    }

    @ParameterizedTest(name = "{0} {1} gives {2}")
    @CsvSource(delimiter = '|', textBlock = """
            {"linear": {"nodesPerReplica": 2}} | --v=2 | 3
            {"linear": {"nodesPerReplica": 2, "coresPerReplica": 2}} | --v=2 | 10
            {"linear": {"nodesPerReplica": 1, "max": 4}} | --v=2 | 4
            {"linear": {"nodesPerReplica": 16, "Min": 3}} | --v=2 | 3
            {"linear": {"nodesPerReplica": 16, "preventSinglePointFailure": true}} | --v=2 | 2
            {"linear": {"nodesPerReplica": 1}} | --nodelabels=pool=none | 1
            {"linear": {"nodesPerReplica": 1}} | --nodelabels=pool notin (a, b),!gpu | 5
            {"ladder": {"nodesToReplicas": [[6, 9], [1, 1], [5, 4]]}} | --v=2 | 4
            {"ladder": {"nodesToReplicas": [[1, 1]], "coresToReplicas": [[64, 3]]}} | --v=2 | 3
            {"ladder": {"nodesToReplicas": [[0, 0], [6, 1]]}} | --v=2 | 0
            """)
    void sizesItsTarget(String parameters, String flag, int replicas) {
        assertEquals(
                replicas + 1, plan(parameters, flag).json().at("/pods/total").asInt());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"linear": {}} | --v=2 | needs coresPerReplica
            {"linear": {"nodesPerReplica": 1, "min": 3, "max": 2}} | --v=2 | at least min
            {"ladder": {"nodesToReplicas": [[1]]}} | --v=2 | command[3]
            {"ladder": {}} | --target=job/x | --target must be
            """)
    void refusesWhatTheProgramWould(String parameters, String flag, String message) {
        plan(parameters, flag).assertRefused(message);
    }
}
