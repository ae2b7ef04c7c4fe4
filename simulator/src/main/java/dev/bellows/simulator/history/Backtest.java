package dev.bellows.simulator.history;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A simulation of a recorded span, held against the nodes that really ran. Both sides are at the same prices.
 *
 * @param recordedCost absent if the history has no nodes, or one of them has no price
 * @param simulatedCost absent if a simulated node has no price
 * @param groups each node group and NodePool that had a node on either side, in order of name
 * @param parting absent if no group's nodes differ for long
 */
public record Backtest(
        OptionalDouble recordedCost, OptionalDouble simulatedCost, List<Group> groups, Optional<Parting> parting) {
    /**
     * The registered nodes of one group.
     *
     * @param name absent for the nodes that are in none
     * @param recorded at the steps of the simulation's {@link Series}, as is {@code simulated}
     */
    public record Group(
            Optional<String> name,
            double recordedNodeHours,
            double simulatedNodeHours,
            Curve recorded,
            Curve simulated) {}

    /**
     * Where the two sides first differ for long.
     *
     * @param causes the likely ones, each as a clause, the most particular first
     */
    public record Parting(
            long atSeconds, Optional<String> nodeGroup, int recordedNodes, int simulatedNodes, List<String> causes) {
        public Parting {
            causes = List.copyOf(causes);
        }
    }

    public Backtest {
        groups = List.copyOf(groups);
    }

    /** Simulated less recorded cost, as a share of the recorded; absent if either is, or nothing was paid. */
    public OptionalDouble error() {
        double recorded = recordedCost.orElse(0);
        return recorded > 0 && simulatedCost.isPresent()
                ? OptionalDouble.of((simulatedCost.getAsDouble() - recorded) / recorded)
                : OptionalDouble.empty();
    }

    /** With another simulated cost, such as the mean of several seeds. */
    public Backtest withSimulatedCost(OptionalDouble value) {
        return new Backtest(recordedCost, value, groups, parting);
    }
}
