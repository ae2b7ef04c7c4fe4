package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.HEAD;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.loader;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.optimum.Setup;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimizedPriceEventsTest {
    /** With too low a maximum, today's group gives way to a new one of the same machine. */
    @ParameterizedTest
    @CsvSource({"100, 0.001", "100, 5", "1, 0.001", "1, 5"})
    void noSetupEscapesAPriceAndTheBoundHolds(int maxSize, double price) {
        String text = HEAD + "  nodeGroups: [{name: pool, instanceType: m6i.large, zone: us-east-1a, maxSize: "
                + maxSize + "}]\n" + "  duration: 1h\n  events: [{at: 0, price: {nodeGroup: pool, hourlyPrice: " + price
                + "}}]\n";
        Optimization result = loader(text, deployment("web", 40))
                .keepingObjects()
                .load()
                .optimize(Search.defaults()
                        .withEffort(1)
                        .withCatalog(true)
                        .withFilter(type -> type.name().equals("m6i.large")));

        Setup setup = result.recommended().setup();
        double cost = setup.hourlyCost().orElseThrow();
        var written = Scenario.loader().text("out", result.yaml()).load().simulate();
        assertEquals(cost, written.cost().total().orElseThrow(), 1e-9);
        written.nodes().forEach(node -> assertEquals(price, node.hourlyPrice().orElseThrow(), node.name()));
        assertTrue(result.recommended().lowerBound() <= cost);
    }
}
