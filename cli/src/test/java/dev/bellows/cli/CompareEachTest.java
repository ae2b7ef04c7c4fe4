package dev.bellows.cli;

import static dev.bellows.cli.Samples.SHOP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The pods come on standard input, as a PATH that every scenario shares. Each pod takes a node. */
class CompareEachTest {
    private static final String PODS = Samples.deployment("web", 4, "1500m", "");
    private static final List<String> B_FOR_A = List.of(
            "--vary=nodeGroups[a].maxSize=9", "--vary=nodeGroups[a].maxSize=0", "--expander=cheapest", "--runs=1");

    @TempDir
    Path folder;

    /** Group a has the first price, and group b the second and that many nodes at most. */
    private String scenario(String file, String first, String second, int room, String more) throws IOException {
        Path path = folder.resolve(file);
        Files.createDirectories(folder.resolve(file + "/..").normalize());
        Files.writeString(path, """
                apiVersion: bellows.dev/v1
                kind: Scenario
                metadata: {name: same}
                spec:
                  %s
                  pricing: {podRates: {cpu: 0.03, memory: 0.004, gpu: 0.7}}
                  nodeGroups:
                  - {name: a, maxSize: 9, hourlyPrice: %s, capacity: {cpu: 2, memory: 8Gi}}
                  - {name: b, maxSize: %d, hourlyPrice: %s, capacity: {cpu: 2, memory: 8Gi}}
                """.formatted(more, first, room, second));
        return path.toString();
    }

    private static Run each(List<String> options, String... rest) {
        return Run.of(
                new Environment(Map.of(), false),
                PODS,
                Stream.of(List.of("compare", "-"), options, List.of("--each"), List.of(rest))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    @Test
    void everyScenarioWeighsTheSameWhateverItsSizeKindOrName() throws IOException {
        String small = scenario("one/s.yaml", "1", "1", 0, "");
        scenario("two/s.yaml", "1", "1", 0, "duration: 1h");
        String large = folder.resolve("two").toString();
        List<String> options =
                List.of("--vary=nodeGroups[a].hourlyPrice=4", "--vary=nodeGroups[a].hourlyPrice=1", "--runs=2");
        JsonNode json = each(options, small, large, "-o", "json").json();

        assertEquals(0.25, json.at("/settings/0/costRatio").asDouble(), 1e-9);
        assertEquals(2, json.at("/settings/0/wins").asInt());
        assertEquals(1, json.at("/settings/0/waitingRatio").asDouble());
        assertEquals("plans", json.at("/scenarios/0/compared").asString());
        assertEquals("simulations", json.at("/scenarios/1/compared").asString());
        assertEquals(large, json.at("/settings/0/results/1/scenario").asString());
        each(options, small, large).assertSays("it costs 75.0% less than the baseline (4) on average");
    }

    @Test
    void theMeanIsGeometricAndTheWorstCaseIsNamed() throws IOException {
        String worst = scenario("worst.yaml", "100", "800", 9, "");
        JsonNode row = each(B_FOR_A, scenario("mild.yaml", "1", "2", 9, ""), worst, "-o", "json")
                .json()
                .at("/settings/1");

        assertEquals(4, row.get("costRatio").asDouble(), 1e-9);
        assertEquals(8, row.get("worstCostRatio").asDouble(), 1e-9);
        assertEquals(worst, row.get("worstScenario").asString());
        assertEquals(2, row.get("losses").asInt());
    }

    @ParameterizedTest
    @CsvSource({"0, ''", "1, ''", "1, 'duration: 1h'"})
    void aCheaperRunThatServesLessIsALoss(int room, String more) throws IOException {
        JsonNode json = each(B_FOR_A, scenario("s.yaml", "1", "2", room, more), "-o", "json")
                .json();

        assertTrue(json.at("/settings/0/baseline").asBoolean());
        assertEquals(1, json.at("/settings/1/losses").asInt());
        assertEquals(1, json.at("/settings/1/servesLess").asInt());
    }

    @Test
    void aDearerRunThatServesMoreThanTheBaselineIsAWin() throws IOException {
        List<String> options = List.of("--vary=nodeGroups[a].maxSize=1", "--vary=nodeGroups[a].maxSize=9");
        JsonNode best = each(options, scenario("s.yaml", "1", "1", 0, ""), "-o", "json")
                .json()
                .at("/settings/0");

        assertEquals(4, best.get("costRatio").asDouble(), 1e-9);
        assertEquals("win", best.at("/results/0/outcome").asString());
    }

    @ParameterizedTest
    @CsvSource({"0, free-scenario-left-out, tie", "null, unpriced-scenario-left-out, unknown"})
    void aScenarioWithoutARatioIsLeftOutAndNamed(String price, String code, String outcome) throws IOException {
        List<String> options = List.of(
                "--vary=Deployment/default/web:spec.replicas=4", "--vary=Deployment/default/web:spec.replicas=2");
        String odd = scenario("odd.yaml", price, price, 0, "");
        JsonNode json = each(options, odd, scenario("s.yaml", "1", "1", 0, ""), "-o", "json")
                .json();

        assertEquals(0.5, json.at("/settings/0/costRatio").asDouble(), 1e-9);
        assertEquals(1, json.at("/settings/0/scenariosInMean").asInt());
        assertEquals(outcome, json.at("/settings/0/results/0/outcome").asString());
        assertTrue(json.get("diagnostics")
                .valueStream()
                .anyMatch(one -> one.get("code").asString().equals(code)
                        && one.get("text").asString().contains(odd)));
    }

    @Test
    void badScenariosAreRefusedByName() throws IOException {
        String good = scenario("s.yaml", "1", "2", 9, "");
        Path other = Files.writeString(folder.resolve("shop.yaml"), SHOP);

        each(B_FOR_A, good, "missing.yaml").assertRefused("--each missing.yaml: no such file");
        each(B_FOR_A, good, folder + "/./s.yaml").assertRefused("names one scenario twice");
        each(B_FOR_A, good, other.toString()).assertRefused("The scenario was " + other);
        Run.bellows("compare", "--vary=a=1", "--vary=a=2").assertRefused("give a PATH");
    }

    @ParameterizedTest
    @CsvSource({"--each", "--explain"})
    void thePageHoldsItsCommand(String option) throws IOException {
        Path shop = Files.writeString(folder.resolve("my shop.yaml"), SHOP);
        Path page = folder.resolve("page.html");
        String vary = "--vary=autoscaler.expander=";
        Run run = Run.bellows(
                "compare", option, shop.toString(), vary + "price", vary + "cheapest", "--report", page.toString());
        String data = ReportData.of(Files.readString(page));

        assertEquals(0, run.code(), run.err());
        assertTrue(data.contains("bellows compare " + option + " '" + shop + "' " + vary + "price"), data);
        assertTrue(data.contains("Cost against pods that cannot be helped"), data);
        assertFalse(data.contains("\"Value\""));
    }
}
