package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Four pods need a node each, at 1 an hour, for ten hours. The recorded cluster had a fifth node too, which the
 * simulation soon removes, so it is about 20% too low.
 */
class UnprovenSavingsTest {
    private static final String SCENARIO = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              nodeGroups:
              - {name: pool, size: 4, maxSize: 10, hourlyPrice: 1, capacity: {cpu: 4, memory: 16Gi}}
              - {name: other, maxSize: 10, hourlyPrice: %s, capacity: {cpu: 4, memory: 32Gi}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 4
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: app, resources: {requests: {cpu: 3, memory: 1Gi}}}]}
            """;
    private static final String HISTORY = """
            {"apiVersion": "history.bellows.dev/v1", "kind": "History", "stepSeconds": 60,
             "start": "2026-01-05T00:00:00Z", "end": "2026-01-05T10:00:00Z", "missing": [], "gaps": [], "pods": [],
             "workloads": [{"kind": "Deployment", "namespace": "default", "name": "web", "replicas": "0:4",
               "requests": [{"at": 0, "requests": {"cpu": "3", "memory": "1Gi"}}]}],
             "nodes": [%s]}
            """;
    private static final String NODE =
            "{\"name\": \"n%s\", \"from\": 0, \"to\": 36000, \"capacity\": {\"cpu\": \"4\", \"memory\": \"16Gi\"}}";
    private static final String PRICE = "nodeGroups[pool].hourlyPrice=";

    @TempDir
    Path folder;

    private String scenario(String otherPrice) throws IOException {
        return Files.writeString(folder.resolve("scenario.yaml"), SCENARIO.formatted(otherPrice))
                .toString();
    }

    private String history() throws IOException {
        String nodes = IntStream.range(0, 5).mapToObj(NODE::formatted).collect(Collectors.joining(","));
        return Files.writeString(folder.resolve("history.json"), HISTORY.formatted(nodes))
                .toString();
    }

    private Run run(String command, String otherPrice, String... options) throws IOException {
        return Run.bellows(Stream.concat(Stream.of(command, scenario(otherPrice), history()), Stream.of(options))
                .toArray(String[]::new));
    }

    private void assertIsOfWhatRan(JsonNode answer) throws IOException {
        JsonNode backtest = answer.required("backtest");
        assertEquals(50, backtest.required("recordedCost").asDouble(), 1e-9);
        assertEquals(
                run("simulate", "2", "-o=json")
                        .json()
                        .requiredAt("/backtest/error")
                        .asDouble(),
                backtest.required("error").asDouble(),
                1e-3);
    }

    @ParameterizedTest
    @CsvSource({"0.9, true", "0.7, false", "1, false", "1.1, false"})
    void aChangeIsUnprovenIfItSavesLessThanTheError(String price, boolean unproven) throws IOException {
        JsonNode diff = run("diff", "2", "--set=" + PRICE + price, "--runs=1", "-o=json")
                .json();

        assertIsOfWhatRan(diff);
        assertEquals(unproven, diff.requiredAt("/delta/unproven").asBoolean());
        assertEquals(unproven, diff.required("answer").asString().contains("(unproven)"));
    }

    @Test
    void aChangeOfRequestsIsNotUndoneByTheRecordedOnes() throws IOException {
        JsonNode diff = run(
                        "diff",
                        "2",
                        "--set=deploy/default/web:spec.template.spec.containers[app].resources.requests.cpu=1",
                        "--runs=1",
                        "-o=json")
                .json();

        assertIsOfWhatRan(diff);
        assertTrue(diff.requiredAt("/delta/hourlyCost").asDouble() < -1, diff::toString);
    }

    @Test
    void eachSettingIsJudgedByTheBacktestOfTheInputAndNotOfTheFirstValue() throws IOException {
        JsonNode comparison = run(
                        "compare",
                        "2",
                        "--vary=" + PRICE + "3",
                        "--vary=" + PRICE + "2.7",
                        "--vary=" + PRICE + "2",
                        "--runs=1",
                        "-o=json")
                .json();

        assertIsOfWhatRan(comparison);
        assertEquals(
                List.of(false, true, false),
                comparison
                        .required("settings")
                        .valueStream()
                        .map(row -> row.required("unproven").asBoolean())
                        .toList());
    }

    @Test
    void eachScenarioOfALeagueHasItsOwnBacktest() throws IOException {
        JsonNode league = Run.bellows(
                        "compare",
                        history(),
                        "--vary=" + PRICE + "3",
                        "--vary=" + PRICE + "2.7",
                        "--runs=1",
                        "-o=json",
                        "--each",
                        scenario("2"))
                .json();

        assertIsOfWhatRan(league.requiredAt("/scenarios/0"));
        assertTrue(league.requiredAt("/settings/0/results/0/unproven").asBoolean());
        assertTrue(league.required("verdict").asString().contains("is unproven on 1 scenario"));
    }

    @ParameterizedTest
    @CsvSource({"0.9, true", "0.5, false"})
    void aRecommendationIsUnprovenIfItSavesLessThanTheError(String otherPrice, boolean unproven) throws IOException {
        JsonNode result = run("optimize", otherPrice, "--effort=1", "-o=json").json();

        assertIsOfWhatRan(result);
        assertTrue(result.requiredAt("/recommended/hourlySaving").asDouble() > 0);
        assertEquals(unproven, result.requiredAt("/recommended/unproven").asBoolean());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "diff --runs=1 --set=" + PRICE + "0.9",
                "diff --runs=1 -o=markdown --set=" + PRICE + "0.9",
                "compare --runs=1 --vary=" + PRICE + "1 --vary=" + PRICE + "0.9",
                "compare --runs=1 -o=markdown --vary=" + PRICE + "1 --vary=" + PRICE + "0.9",
                "optimize --effort=1"
            })
    void everyViewSaysSo(String line) throws IOException {
        Path report = folder.resolve("report.html");
        List<String> words = List.of(line.split(" ", -1));
        Run run = run(
                words.get(0),
                "0.9",
                Stream.concat(words.stream().skip(1), Stream.of("--report=" + report))
                        .toArray(String[]::new));

        for (String text : List.of("really ran cost 50", "A smaller saving is unproven", "(unproven")) {
            run.assertSays(text.replace("(", line.contains("markdown") ? "" : "("));
            assertTrue(ReportData.of(Files.readString(report)).contains(text), text);
        }
    }

    @Test
    void aWrittenRecommendationKeepsTheRecordedDemandButHasNoBacktestAsItNeverRan() throws IOException {
        Path file = folder.resolve("better.yaml");
        Path history = Path.of(history());
        Files.writeString(history, Files.readString(history).replace("0:4", "0:4 18000:1"));
        JsonNode result = Run.bellows(
                        "optimize", scenario("0.5"), history.toString(), "--effort=1", "-o=json", "--out=" + file)
                .json();

        JsonNode again = Run.bellows("simulate", file.toString(), "-o=json").json();

        assertEquals(
                result.requiredAt("/recommended/hourlyCost").asDouble(),
                again.requiredAt("/cost/hourly").asDouble(),
                1e-9);
        assertFalse(again.has("backtest"));
    }

    @Test
    void withoutAHistoryNothingIsCalledUnproven() throws IOException {
        Run run = Run.bellows("diff", scenario("2"), "--set=" + PRICE + "0.99", "-o=json");

        assertFalse(run.json().has("backtest"));
        assertFalse(run.out().contains("unproven"));
    }
}
