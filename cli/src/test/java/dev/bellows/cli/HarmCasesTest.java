package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What counts as harm, how {@code compare} weighs it, and what is said of it. */
class HarmCasesTest {
    private static final String BUFFER = "--vary=fas/default/arena:spec.policy.buffer.bufferSize=";
    private static final String THRESHOLD = "--vary=autoscaler.scale-down-utilization-threshold=";

    private static Run run(String command, String name, String options) {
        Path input =
                Path.of(System.getProperty("bellows.root"), "cli/src/test/resources/cases/advice", name, "input.yaml");
        return Run.bellows(Stream.concat(Stream.of(command, input.toString()), Stream.of(options.split(" ")))
                .toArray(String[]::new));
    }

    private static JsonNode json(String command, String name, String options) {
        return run(command, name, options + " -o json").json();
    }

    private static String winner(JsonNode comparison) {
        return comparison
                .at("/settings/0/values")
                .valueStream()
                .findFirst()
                .orElseThrow()
                .asString();
    }

    private static List<String> findings(Run run) {
        return run.err().lines().filter(line -> line.contains(" at its ")).toList();
    }

    /** Both settings leave the same demand unserved, and a buffer of 1 refuses three matches in four. */
    @Test
    void twoHarms() {
        JsonNode comparison = json("compare", "two-harms", "--runs=2 " + BUFFER + "30 " + BUFFER + "1");

        assertEquals("30", winner(comparison));
        assertEquals("refusedShare", comparison.get("harm").asString());
    }

    @Test
    void thresholdFreesNodes() {
        JsonNode comparison = json("compare", "threshold-frees-nodes", THRESHOLD + "0.5 " + THRESHOLD + "0.7");

        assertEquals("0.7", winner(comparison));
        assertEquals(
                4.0 / 6,
                comparison.at("/settings/0/cost/mean").asDouble()
                        / comparison.at("/settings/1/cost/mean").asDouble(),
                1e-9);
        String verdict = comparison.get("verdict").asString();
        assertTrue(verdict.contains("It is worse than the baseline (0.5) in evictions (4 against 0)."), verdict);
    }

    @ParameterizedTest
    @CsvSource({"--runs=1", "--duration=1h"})
    void strandingPodsDoesNotWin(String option) {
        JsonNode comparison = json(
                "compare",
                "compare-two-currencies",
                option
                        + " --set=pricing.region=us-east-1 --vary=nodeGroups[pool].maxSize=1 --vary=nodeGroups[pool].maxSize=9");

        assertEquals("9", winner(comparison));
        assertTrue(comparison.get("verdict").asString().contains("stuck pods (7 against 0)"), comparison.toString());
    }

    @ParameterizedTest
    @CsvSource({"cheapest, true", "price, true", "least-nodes, false", "price --set=platform=gke, false"})
    void theVerdictSaysWhetherTheWinnerNeedsServe(String expander, boolean needed) {
        JsonNode comparison = json(
                "compare",
                "threshold-frees-nodes",
                "--expander=" + expander + " " + THRESHOLD + "0.5 " + THRESHOLD + "0.7");

        assertEquals(needed, comparison.get("verdict").asString().contains("needs bellows serve"));
    }

    @Test
    void compareTwoCurrencies() {
        Run run = run(
                "compare",
                "compare-two-currencies",
                "--vary=pricing.region=cn-north-1 --vary=pricing.region=us-east-1");

        run.assertRefused("CNY");
        run.assertRefused("USD");
    }

    @ParameterizedTest(name = "{0} exits with {1}")
    @CsvSource({
        "--seed=1, 0",
        "--set=nodeGroups[apps].minSize=0 --set=nodeGroups[apps].size=0, 0",
        "--set=podTimes.startup=20m, 0",
        "--set=deploy/shop/web:spec.replicas=0, 1",
        "--set=deploy/shop/web:spec.template.spec.containers[app].resources.requests.cpu=99, 1",
        "--set=demand[0].rate=9000, 1"
    })
    void firstStartIsNoOutageButWhatOutlastsItIs(String options, int code) {
        Run run = run("simulate", "first-start", "--fail-on=unserved>0.1% " + options);

        assertEquals(code, run.code(), run.err());
    }

    @Test
    void waitingForTheFirstNodesIsNoReasonToKeepMore() {
        JsonNode comparison = json(
                "compare",
                "compare-two-currencies",
                "--duration=1h --set=pricing.region=us-east-1 --vary=nodeGroups[pool].size=9 --vary=nodeGroups[pool].size=0");

        assertEquals("0", winner(comparison));
    }

    @Test
    void aFleetsFirstStartRefusesNoMatch() {
        JsonNode run = json(
                "simulate",
                "two-harms",
                "--set=podTimes.startup=2m --set=fas/default/arena:spec.policy.buffer.bufferSize=120");

        assertEquals(0, run.requiredAt("/fleets/0/refusedMatches").asInt());
    }

    private static Run simulateService(String... options) {
        Path input = Path.of(System.getProperty("bellows.root"), "scenarios/examples/uneven-traffic.yaml");
        return Run.bellows(Stream.concat(Stream.of("simulate", input.toString(), "--duration=10m"), Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void aServicesFirstStartIsNoLatency() {
        simulateService("--set=nodeGroups[general].size=0", "--set=ksvc/api:spec.template.spec.containerConcurrency=0")
                .assertSays("p99 latency is 10 ms");
    }

    @Test
    void aServiceAtItsMaxScaleIsAFinding() {
        Run run = simulateService(
                "--set=ksvc/api:spec.template.metadata.annotations={autoscaling.knative.dev/max-scale: '1'}");

        assertTrue(run.err().contains("held at its max-scale"), run.err());
    }

    @Test
    void hpaAtCeiling() {
        Run held = run("simulate", "hpa-at-ceiling", "--runs=2");
        Run free = run("simulate", "hpa-at-ceiling", "--set=hpa/shop/web:spec.maxReplicas=99");

        assertEquals(1, findings(held).size(), held.err());
        assertTrue(held.err().contains("held at its maxReplicas of 4 for 2h59m"), held.err());
        assertFalse(free.err().contains("maxReplicas"), free.err());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        hpa-at-ceiling | --set=hpa/shop/web:spec.maxReplicas=99 --set=nodeGroups[apps].maxSize=1 | at its maxSize of 1
        two-harms      | --set=fas/default/arena:spec.policy.buffer.maxReplicas=20               | FleetAutoscaler's maxReplicas
        """)
    void otherCeilingsAreFindingsToo(String name, String options, String said) {
        List<String> findings = findings(run("simulate", name, options));

        assertEquals(1, findings.size(), findings.toString());
        assertTrue(findings.get(0).contains(said), findings.get(0));
    }
}
