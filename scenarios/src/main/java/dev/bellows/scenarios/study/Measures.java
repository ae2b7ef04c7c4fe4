package dev.bellows.scenarios.study;

import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.history.Simulation;
import java.util.OptionalDouble;

/**
 * The headline figures of one simulation, which take the same room however long it was.
 *
 * @param unschedulable the pods at the end that no scale-up would help
 */
public record Measures(
        long seed,
        OptionalDouble cost,
        OptionalDouble idleCost,
        long pendingPodSeconds,
        Simulation.Waiting waiting,
        long evictions,
        Simulation.Utilization utilization,
        long unschedulable) {

    public static Measures of(long seed, Simulation simulation) {
        return new Measures(
                seed,
                simulation.cost().total(),
                simulation.cost().idle(),
                simulation.pendingPodSeconds(),
                simulation.waiting(),
                simulation.evictions(),
                simulation.utilization(),
                simulation.unschedulable().stream()
                        .mapToLong(Unschedulable::pods)
                        .sum());
    }
}
