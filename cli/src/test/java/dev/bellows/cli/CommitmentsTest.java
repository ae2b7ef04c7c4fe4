package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.io.Environment;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Savings plans, in every command. A node costs 1 an hour on demand and holds one pod. */
class CommitmentsTest {
    private static final double CLOSE = 1e-6;

    private static final String CLUSTER = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              pricing:
                commitments: [%s]
              nodeGroups:
                - {name: main, capacity: {cpu: 4, memory: 16Gi}, hourlyPrice: 1, maxSize: 20, %s}
              seed: 1
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: %d
              template:
                spec:
                  containers: [{name: app, resources: {requests: {cpu: 3, memory: 1Gi}}}]
            """;

    private static Run run(String command, String input, String... options) {
        String[] args =
                Stream.concat(Stream.of(command, "-"), Stream.of(options)).toArray(String[]::new);
        return Run.of(new Environment(Map.of(), false), input, args);
    }

    private static JsonNode json(String command, String input) {
        return run(command, input, "-o", "json").json();
    }

    private static double sum(JsonNode items, String field) {
        return items.valueStream()
                .mapToDouble(item -> item.get(field).asDouble())
                .sum();
    }

    @ParameterizedTest
    @CsvSource({"0, 0.096, 0.179", "0, 0.048, 0.227", "0, 0.2, 0.283", "0.1, 0.048, 0.2091"})
    void coversOnDemandListPriceAndNeverSpot(double discount, double hourly, double expected) {
        CaseAnswer plan = CaseAnswer.of(
                "changes/commitment-used-up",
                "plan input.yaml --set pricing.discount=" + discount + " --set pricing.commitments=[{\"hourly\":"
                        + hourly + ",\"discount\":0.5}]");

        assertEquals(expected, plan.number("/cost/hourlyBefore"), 0.0005);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {hourly: 2, discount: 0.5}                           | size: 1                | 3 | 2 | 0   | 0 | 0.5
            {hourly: 1, discount: 0.5}                           | size: 1                | 3 | 1 | 1   | 0 | 0
            {hourly: 1, discount: 0.5}                           | size: 1, discount: 0.2 | 3 | 1 | 0.8 | 0 | 0
            {hourly: 1, discount: 0.5}                           | size: 1, spot: true    | 3 | 2 | 2   | 0 | 1
            {hourly: 1, discount: 0.5}                           | size: 4                | 1 | 3 | 0   | 2 | 0
            {hourly: 2, discount: 0.5}                           | size: 4                | 1 | 2 | 0   | 0 | 0
            {hourly: 2, discount: 0}, {hourly: 1, discount: 0.5} | size: 0                | 3 | 3 | 0   | 0 | 1
            """)
    void aPlanAddsAndSavesWhatTheBillChangesBy(
            String commitments, String group, int pods, double before, double added, double removable, double unused) {
        JsonNode plan = json("plan", CLUSTER.formatted(commitments, group, pods));

        assertEquals(before, plan.at("/cost/hourlyBefore").asDouble(), CLOSE);
        assertEquals(added, plan.at("/cost/hourlyAdded").asDouble(), CLOSE);
        assertEquals(before + added, plan.at("/cost/hourlyAfter").asDouble(), CLOSE);
        assertEquals(removable, plan.at("/cost/hourlyRemovable").asDouble(), CLOSE);
        assertEquals(unused, plan.at("/cost/commitmentsAfter/unused").asDouble(), CLOSE);
        assertEquals(added, sum(plan.get("nodeGroups"), "hourlyAdded"), CLOSE);
    }

    @Test
    void theTextShowsWhatIsUnused() {
        run("plan", CLUSTER.formatted("{hourly: 2, discount: 0.5}", "size: 1", 3))
                .assertSays("0.50 an hour (365.00 a month) unused");
    }

    @Test
    void aSimulationsPartsAndItsUnusedCommitmentMakeTheTotal() {
        JsonNode run = json(
                "simulate",
                CLUSTER.formatted("{hourly: 2, discount: 0.5}", "size: 3", 3).replace("seed: 1", "duration: 2h"));

        assertEquals(4, run.at("/cost/total").asDouble(), CLOSE);
        assertEquals(1, run.at("/cost/commitments/unused").asDouble(), CLOSE);
        assertEquals(3, sum(run.get("nodeGroups"), "cost"), CLOSE);
        assertEquals(
                4,
                run.at("/cost/idle").asDouble()
                        + run.at("/cost/byNamespace/default").asDouble(),
                CLOSE);
    }

    @Test
    void theOptimiserFindsNoSavingInsideACommitment() {
        String input = CLUSTER.formatted("{hourly: 5, discount: 0.5}", "size: 3", 3)
                .replace(
                        "  seed:",
                        "    - {name: cheap, capacity: {cpu: 4, memory: 16Gi}, hourlyPrice: 0.5, maxSize: 20}\n  seed:");

        JsonNode answer = json("optimize", input);

        assertEquals(5, answer.at("/packing/hourlyCost").asDouble(), CLOSE);
        assertEquals(5, answer.at("/packing/lowerBound").asDouble(), CLOSE);
        assertEquals(5, answer.at("/recommended/hourlyCost").asDouble(), CLOSE);
    }

    @Test
    void thePackingLeavesSpotForAnUnusedCommitment() {
        String input = CLUSTER.formatted("{hourly: 2, discount: 0.5}", "size: 0", 3)
                .replace(
                        "  seed:",
                        "    - {name: spot, capacity: {cpu: 4, memory: 16Gi}, hourlyPrice: 0.3, spot: true, maxSize: 20}\n  seed:");

        assertEquals(2, json("optimize", input).at("/packing/hourlyCost").asDouble(), CLOSE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {hourly: 1, discount: 28}   | discount
            {hourly: 1, discount: 1}    | discount
            {hourly: -1, discount: 0.2} | hourly
            {hourly: 1}                 | discount
            """)
    void refusesACommitmentThatCannotBe(String commitment, String key) {
        Run refused = run("plan", CLUSTER.formatted(commitment, "size: 1", 1));

        refused.assertRefused("commitments[0]");
        assertTrue(refused.err().contains(key), refused.err());
    }
}
