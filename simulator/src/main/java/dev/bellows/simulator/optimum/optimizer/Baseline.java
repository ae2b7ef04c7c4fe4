package dev.bellows.simulator.optimum.optimizer;

import java.util.OptionalDouble;

/**
 * Today's setup on the scenario's seed: what every other is measured against.
 *
 * @param hourlySettled its cost once its autoscaler has removed what it would by itself, if it has nodes
 * @param nodesRemoved how many of its nodes that is
 */
record Baseline(RunOutcome outcome, OptionalDouble hourlySettled, OptionalDouble monthlySettled, int nodesRemoved) {
    /** The part of today's hourly cost that goes without any change, and that no other setup may claim. */
    double savedAnyway() {
        return hourlySettled.isPresent() && Double.isFinite(outcome.cost())
                ? Math.max(0, outcome.cost() - hourlySettled.getAsDouble())
                : 0;
    }
}
