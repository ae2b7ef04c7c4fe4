package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A group over several zones pays for where its nodes are. */
class ZoneBillingTest {
    private static final double EXACT = 1e-9;

    private static NodeGroup.Builder group() {
        return NodeGroup.builder(
                        "pool", NodeSpec.builder(Resources.of("4", "16Gi")).build())
                .zones(List.of("a", "b", "c"))
                .zonePrices(Map.of("a", 1.0, "b", 10.0, "c", 100.0));
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 0, 1", "0, 2, 0, 11", "1, 3, 1, 111", "2, 4, 11, 112", "2, 2, 11, 11"})
    void plansAndSimulationsAgree(int size, int pods, double before, double after) {
        Cluster cluster = Cluster.builder()
                .nodeGroups(List.of(group().size(size).build()))
                .workloads(List.of(Workload.deployment(
                        "web", PodShape.builder(Resources.of("3", "1Gi")).build(), pods)))
                .build();
        Scenario scenario = Scenario.builder(cluster)
                .timeline(Timeline.builder(Duration.ofHours(1)).build())
                .build();

        Plan.Cost cost = scenario.plan().cost();
        assertEquals(before, cost.hourlyBefore().orElseThrow(), EXACT);
        assertEquals(after, cost.hourlyAfter().orElseThrow(), EXACT);
        assertEquals(after, scenario.settle().hourlyCost().orElseThrow(), EXACT);
        assertEquals(
                after,
                scenario.simulate().nodes().stream()
                        .mapToDouble(node -> node.hourlyPrice().orElseThrow())
                        .sum(),
                EXACT);
    }

    @Test
    void theGroupsPriceIsTheMeanOfItsZones() {
        assertEquals(OptionalDouble.of(37), group().build().hourlyPrice());
        assertEquals(group().build(), group().build().toBuilder().build());
        assertEquals(OptionalDouble.of(10), group().zones(List.of("b")).build().hourlyPrice());
        assertEquals(OptionalDouble.of(5), group().hourlyPrice(5).build().hourlyPriceIn("b"));
        assertEquals(
                OptionalDouble.empty(), group().zones(List.of("a", "d")).build().hourlyPrice());
    }
}
