package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which pods an HPA measures, and against which requests. */
class HpaSelectionCasesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hpa-pod-level-only            | web    | 6 | ''
            hpa-selector-takes-in-workers | web    | 9 | ''
            hpa-selector-takes-in-workers | web    | 2 | --set deploy/worker:spec.replicas=0
            hpa-selectors-overlap         | stable | 2 | ''
            hpa-selectors-overlap         | canary | 2 | ''
            hpa-selectors-overlap         | stable | 3 | --set hpa/stable:spec.minReplicas=3
            hpa-selectors-overlap         | stable | 8 | --set deploy/canary:spec.replicas=0
            """)
    void endsWithReplicas(String folder, String workload, int replicas, String options) {
        CaseAnswer answer = CaseAnswer.of("workloads/" + folder, ("simulate scenario.yaml " + options).strip());

        assertEquals(
                replicas,
                answer.all("demand")
                        .filter(demand -> demand.get("workload").asString().endsWith(workload))
                        .findFirst()
                        .orElseThrow()
                        .get("lastReplicas")
                        .asInt());
    }
}
