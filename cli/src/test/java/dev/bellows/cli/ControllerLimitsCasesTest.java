package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds the VPA, Kueue and Knative back from outside their own objects. */
class ControllerLimitsCasesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vpa-limitrange-memory      | simulate scenario.yaml                          | /demand/0/lastRequests/memoryBytes | 536870912
            knative-split-min-scale    | simulate cluster.yaml --duration 20m            | /pods/running                      | 4
            knative-canary             | simulate scenario.yaml                          | /pods/running                      | 5
            knative-canary             | plan scenario.yaml                              | /pods/total                        | 5
            kueue-deactivated-workload | simulate cluster.yaml kueue.yaml --duration 10m | /pods/running                      | 0
            """)
    void comesTo(String folder, String command, String pointer, double expected) {
        assertEquals(expected, CaseAnswer.of("workloads/" + folder, command).number(pointer));
    }

    /** The recommended 3 cores would take a node for each pod; the LimitRange allows 1. */
    @Test
    void aPlanKeepsTheRecommendationWithinTheLimitRange() {
        CaseAnswer.of("workloads/vpa-limitrange-plan", "plan scenario.yaml").assertGrows(0);
    }

    @Test
    void aDeactivatedWorkloadIsNotAdmitted() {
        CaseAnswer answer = CaseAnswer.of("workloads/kueue-deactivated-workload", "plan cluster.yaml kueue.yaml");

        assertEquals(0, answer.json().requiredAt("/admissions/admitted").size());
        answer.assertGrows(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"configmap", "bare"})
    void anExcludedResourceNeedsNoQuota(String form) {
        CaseAnswer answer = CaseAnswer.of("workloads/kueue-excluded-resource-" + form, "plan scenario.yaml");

        assertEquals(1, answer.json().requiredAt("/admissions/admitted").size());
        answer.assertGrows(1);
    }
}
