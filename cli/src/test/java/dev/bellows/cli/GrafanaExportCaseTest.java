package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class GrafanaExportCaseTest {
    /** Every cell repeats the panel's unit; the rates are 100, 200 and 300 for ten minutes each. */
    @Test
    void grafanaFormattedValues() {
        CaseAnswer answer = CaseAnswer.of("workloads/grafana-formatted-values", "simulate scenario.yaml");

        assertEquals(360_000, answer.number("/demand/0/requests"), 1000);
    }
}
