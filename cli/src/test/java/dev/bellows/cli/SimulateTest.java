package dev.bellows.cli;

import static dev.bellows.cli.Samples.SHOP;
import static dev.bellows.cli.Samples.UNPRICED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SimulateTest {
    /** Six nodes at 0.11 are asked for at the first scan, 10s in, so they are paid for an hour. They take pods at 101s. */
    private static final String HOUR = SHOP.replace("  seed: 7\n", "  seed: 7\n  duration: 1h10s\n  timing: instant\n");

    private static Run simulate(String input, String... options) {
        return simulate(new Environment(Map.of(), false), input, options);
    }

    private static Run simulate(Environment environment, String input, String... options) {
        return Run.of(
                environment,
                input,
                Stream.concat(Stream.of("simulate", "-"), Stream.of(options)).toArray(String[]::new));
    }

    @Test
    void jsonHasTheContractsFieldsAndItsPartsAddUp() {
        JsonNode json = simulate(HOUR, "-o", "json").json();

        assertEquals("small", json.at("/nodeGroups/0/name").asString());
        assertEquals(6, json.at("/nodeGroups/0/nodeHours").asDouble(), 1e-9);
        assertEquals(0.66, json.at("/nodeGroups/0/cost").asDouble(), 1e-9);
        assertEquals(6, json.at("/nodeGroups/0/peak").asInt());
        assertEquals(0.66, json.at("/cost/total").asDouble(), 1e-9);
        assertEquals(
                0.66,
                json.at("/cost/idle").asDouble()
                        + json.at("/cost/byNamespace/default").asDouble(),
                1e-9);
        assertEquals(1212, json.get("pendingPodSeconds").asInt());
        assertEquals(101, json.at("/waiting/p99Seconds").asInt());
        assertEquals(0, json.get("evictions").asInt());
        assertEquals(10, json.at("/changes/0/atSeconds").asInt());
        assertEquals("small", json.at("/changes/0/nodeGroup").asString());
        assertEquals(6, json.at("/changes/0/delta").asInt());
        assertEquals("ScaleUp", json.at("/changes/0/reason").asString());
        assertFalse(json.has("runs") || json.at("/changes/0").has("round"));
    }

    @Test
    void explainAddsTheOptionsOfEachScaleUp() {
        assertEquals(
                3,
                simulate(HOUR, "-o", "json", "--explain")
                        .json()
                        .at("/changes/0/round/options")
                        .size());
    }

    @Test
    void theTextLeadsWithCostAndWaiting() {
        Run run = simulate(HOUR);
        assertTrue(
                run.out().startsWith("Over 1h0m10s: the cluster costs 0.6600, and pods wait up to 1m41s\n"), run.out());
        run.assertSays("12 of 12 pods waited for a node");
        run.assertSays("Never used: medium and large");
        run.assertSays("Deployment default/web 12 1,212 1m41s");
        run.assertSays("00:00:10 small +6 ScaleUp");
        run.out().lines().forEach(line -> assertTrue(line.length() <= 100, line));
    }

    @Test
    void drainsInQuickSuccessionShareALineUnlessExplained() {
        String[] options = {"--set=nodeGroups[large].size=5", "--set=autoscaler.scale-down-unneeded-time=1m"};
        Run run = simulate(HOUR, options);
        run.assertSays("large -4 Drained");
        run.assertSays("(4 steps, until");
        run.assertSays("evicted by the node autoscaler");
        simulate(HOUR, options[0], options[1], "--explain").assertSays("large -1 Drained");
    }

    @Test
    void unknownCostsAreSaidToBeUnknown() {
        assertTrue(simulate(UNPRICED, "--duration=5m", "-o", "json")
                .json()
                .at("/cost/total")
                .isNull());
        simulate(UNPRICED, "--duration=5m").assertSays("Cost: unknown: node group");
        simulate(UNPRICED, "--duration=5m", "--fail-on=cost>1").assertRefused("cannot be judged: node group");
    }

    @Test
    void podsThatCannotBeHelpedAreAResultUnlessGated() {
        String input = HOUR + Samples.deployment("huge", 2, "64", "");
        Run run = simulate(input);
        assertEquals(0, run.code());
        run.assertSays("2 pods of Deployment default/huge");
        assertEquals(1, simulate(input, "--fail-on=unschedulable").code());
    }

    @Test
    void runsGiveMeansThatTheGatesGoBy() {
        String chancy = HOUR.replace("expander: price", "expander: random");
        Run run = simulate(chancy, "--runs=8", "-o", "json");
        JsonNode runs = run.json().get("runs");
        double mean = runs.get("seeds")
                .valueStream()
                .mapToDouble(seed -> seed.get("cost").asDouble())
                .average()
                .orElseThrow();

        assertEquals(14, runs.at("/seeds/7/seed").asInt());
        assertEquals(mean, runs.at("/cost/mean").asDouble(), 1e-9);
        assertTrue(runs.at("/cost/low").asDouble() < mean
                && mean < runs.at("/cost/high").asDouble());
        assertEquals(run, simulate(chancy, "--runs=8", "-o", "json", "--threads=1"));
        assertEquals(
                0,
                simulate(chancy, "--runs=8", "--fail-on=cost>" + (mean + 1e-6)).code());
        Run gated = simulate(chancy, "--runs=8", "--fail-on=cost>" + (mean - 1e-6));
        assertTrue(gated.code() == 1 && gated.err().contains("as the mean of 8 runs"), gated.err());
        gated.assertSays("Over seeds 7 to 14 Mean 95% interval");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "cost>0.66 |",
                "cost>0.65 | the cluster would cost 0.66",
                "hourly-cost>0.659 |",
                "hourly-cost>0.658 | the cluster would cost 0.6582 an hour",
                "hourly-cost>0.65817 | the cluster would cost 0.6582 an hour",
                "pending-pod-seconds>1211 | pods were pending for 1212 pod-seconds",
                "wait-p99>1m41s |",
                "wait-p99>30s | the 99th percentile of waiting is 101s",
                "wait-max>1.5m | the longest wait is 101s",
                "evictions>0 |",
                "unschedulable |"
            })
    void aGateTripsAboveItsLimitAndLeavesTheOutputAlone(String gate, @Nullable String said) {
        Run expected = new Run(
                said == null ? 0 : 1,
                simulate(HOUR).out(),
                said == null ? "" : "gate tripped: " + gate + ": " + said + "\n");
        assertEquals(expected, simulate(HOUR, "--fail-on", gate));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "--explain | there is no duration to simulate",
                "--duration 24 | write it like 90s",
                "--duration 1h --runs 0 | --runs takes a number from 1 to 10,000",
                "--duration 1h --threads 0 | --threads takes a number",
                "--duration 1h --step 0s | --step: the step must be at least 1s",
                "--duration 1h --step 1.5s | --step takes whole seconds",
                "--duration 1h --fail-on wait-p99>30 | write it like 90s",
                "--duration 1h --fail-on cost | the shell takes > for a redirection",
                "--duration 1h --fail-on wait>3s | got \"wait>3s\"",
                "--duration 1h --timeline nowhere/series.csv | there is no folder",
                "--duration 1h --timeline - -o json | cannot share standard output"
            })
    void badOptionsAreRefused(String options, String said) {
        simulate(SHOP, options.split(" ", -1)).assertRefused(said);
    }

    @Test
    void theTimelineAddsUpToTheTotalsAndKeepsNamesAsText() throws IOException {
        Run run = simulate(HOUR.replace("name: small", "name: '=1+1,\"x\"'"), "--timeline=-", "--step=10s");
        List<CSVRecord> rows = CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(run.out()))
                .getRecords();

        assertEquals(361, rows.size(), run.err());
        assertEquals("2026-01-05T00:00:10Z", rows.get(1).get("time"));
        assertEquals("6", rows.get(1).get("nodes:=1+1,\"x\""));
        assertEquals(0.66, sum(rows, "hourlyCost") * 10 / 3600, 1e-9);
        assertEquals(1212, sum(rows, "pendingPods") * 10, 1e-9);
    }

    private static double sum(List<CSVRecord> rows, String column) {
        return rows.stream()
                .mapToDouble(row -> Double.parseDouble(row.get(column)))
                .sum();
    }

    @Test
    void badInputLeavesAnOldTimelineAsItWas(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("series.csv"), "old");
        assertEquals(
                2,
                simulate(UNPRICED, "--duration=5m", "--fail-on=cost>1", "--timeline=" + file)
                        .code());
        assertEquals("old", Files.readString(file));

        simulate(HOUR, "--timeline=" + file).assertSays("By node group");
        assertTrue(Files.readString(file).startsWith("atSeconds,time,nodes,"));
        Run.bellows("simulate", file.toString(), "--timeline=" + file).assertRefused("is also an input");
    }

    @Test
    void onlyATerminalGetsAProgressBar() {
        String drawn = simulate(new Environment(Map.of(), true), HOUR).err();
        assertTrue(drawn.startsWith("\rSimulating [") && drawn.endsWith(" \r"), drawn);
        assertEquals("", simulate(HOUR).err());
    }
}
