package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.HEAD;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.loader;
import static dev.bellows.scenarios.Examples.refusal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.history.Simulation;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriceEventsTest {
    private static final double EXACT = 1e-9;

    /** Two nodes for two hours, one in each zone. The first event is on line 12. */
    private static Scenario.Loader events(String... events) {
        return loader(HEAD + """
                  autoscaler: {expander: cheapest}
                  pricing: {podRates: {cpu: 0.03, memory: 0.004}}
                  nodeGroups:
                  - {name: spot, zones: [a, b], minSize: 2, size: 2, hourlyPrice: 1, capacity: {cpu: 4, memory: 16Gi}}
                  - {name: other, hourlyPrice: 2, capacity: {cpu: 4, memory: 16Gi}}
                  duration: 2h
                  events:
                """ + "  - " + String.join("\n  - ", events), deployment("web", 2));
    }

    private static String price(String at, String keys) {
        return "{at: " + at + ", price: {nodeGroup: spot, " + keys + "}}";
    }

    private static String scale(String at, int replicas) {
        return "{at: " + at + ", scale: {workload: deployment/web, replicas: " + replicas + "}}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1h  | hourlyPrice: 3          | factor: 1      | 8
            0   | hourlyPrice: 3          | factor: 1      | 12
            1h  | hourlyPrice: 0          | factor: 9      | 2
            1h  | factor: 2               | factor: 0.5    | 5
            1h  | factor: 3, zone: b      | factor: 1      | 6
            1h  | hourlyPrice: 3, zone: b | hourlyPrice: 1 | 5
            90m | hourlyPrice: 3          | factor: 2      | 9
            2h  | hourlyPrice: 3          | factor: 1      | 4
            """)
    void billsRunningNodesFromThenOn(String at, String change, String atNinetyMinutes, double cost) {
        Simulation run =
                events(price(at, change), price("90m", atNinetyMinutes)).load().simulate();

        assertEquals(cost, run.cost().total().orElseThrow(), EXACT);
    }

    @Test
    void isListedAsAnIncident() {
        assertEquals(
                List.of(new Incident(
                        3600, Incident.Kind.PRICE_CHANGE, "spot", "a node in b costs 0.25 an hour from now on")),
                events(price("1h", "zone: b, hourlyPrice: 0.25"))
                        .load()
                        .simulate()
                        .incidents());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hourlyPrice: 1.9          | spot
            hourlyPrice: 2.1          | other
            hourlyPrice: 2.9, zone: a | spot
            hourlyPrice: 3.1, zone: a | other
            """)
    void expandersSeeTheMeanOfTheZones(String change, String chosen) {
        Simulation run = events(price("10m", change), scale("20m", 100)).load().simulate();

        assertEquals(chosen, run.changes().get(0).nodeGroup());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zone: a                   | needs the new hourlyPrice
            hourlyPrice: 1, factor: 2 | not both
            hourlyPrice: -1           | hourlyPrice
            factor: -1                | factor
            hourlyPrice: 1e300        | hourlyPrice
            factor: 2, zone: c        | is not in zone c; it is in a, b
            """)
    void refusesByLine(String keys, String words) {
        String message = String.valueOf(refusal(events(price("1h", keys))).getMessage());

        assertTrue(message.contains(":12") && message.contains(words), message);
    }

    @Property(tries = 20, seed = "1")
    void thePartsAddUp(@ForAll @Size(min = 1, max = 6) List<@IntRange(max = 7200) Integer> seconds) {
        String[] events = new String[2 * seconds.size()];
        for (int i = 0; i < seconds.size(); i++) {
            int second = seconds.get(i);
            String change = String.format(
                    Locale.ROOT,
                    "%s: %.1f%s",
                    second % 2 == 0 ? "factor" : "hourlyPrice",
                    0.3 + second % 7 / 2.0,
                    second % 3 == 0 ? ", zone: a" : "");
            events[2 * i] = price(second + "s", change);
            // Half a minute earlier, so that the change finds nodes that are booting.
            events[2 * i + 1] = scale(Math.max(0, second - 30) + "s", second % 60);
        }
        Simulation run = events(events).load().simulate();

        double total = run.cost().total().orElseThrow();
        assertEquals(
                total,
                run.nodeGroups().stream()
                        .mapToDouble(group -> group.cost().orElseThrow())
                        .sum(),
                EXACT);
        assertEquals(
                total,
                run.cost().idle().orElseThrow()
                        + run.cost().byNamespace().values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum(),
                EXACT);
        assertEquals(
                total,
                run.nodes().stream()
                        .mapToDouble(
                                node -> node.hourlyPrice().orElseThrow() * (node.endedAt() - node.requestedAt()) / 3600)
                        .sum(),
                EXACT);
        assertEquals(
                total,
                2
                        * run.series().samples().stream()
                                .mapToDouble(sample -> sample.hourlyCost().orElseThrow())
                                .average()
                                .orElseThrow(),
                1e-6);
    }

    @Test
    void podsPayThePriceOfTheirTime() {
        double plain = namespaceCost(price("1h", "factor: 1"));

        assertEquals(2 * plain, namespaceCost(price("1h", "factor: 3")), 1e-3 * plain);
    }

    private static double namespaceCost(String event) {
        return events(event).load().simulate().cost().byNamespace().getOrDefault("default", Double.NaN);
    }
}
