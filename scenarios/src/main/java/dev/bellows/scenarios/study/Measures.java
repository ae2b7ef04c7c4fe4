package dev.bellows.scenarios.study;

import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.run.RunFigures;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The headline figures of one simulation, which take the same room however long it was.
 *
 * @param unschedulable the pods at the end that no scale-up would help
 * @param indicators the further figures that its activity gives, in the order in which to show them
 */
public record Measures(
        long seed,
        OptionalDouble cost,
        OptionalDouble monthlyCost,
        OptionalDouble idleCost,
        long pendingPodSeconds,
        Simulation.Waiting waiting,
        long evictions,
        Simulation.Utilization utilization,
        long unschedulable,
        Map<Indicator, Double> indicators) {

    public Measures {
        indicators = Collections.unmodifiableMap(new LinkedHashMap<>(indicators));
    }

    public static Measures of(long seed, Simulation simulation) {
        Map<Indicator, Double> indicators = new LinkedHashMap<>();
        RunFigures.of(simulation.activity()).forEach((figure, value) -> indicators.put(Indicator.of(figure), value));
        return new Measures(
                seed,
                simulation.cost().total(),
                simulation.cost().monthly(),
                simulation.cost().idle(),
                simulation.pendingPodSeconds(),
                simulation.waiting(),
                simulation.evictions(),
                simulation.utilization(),
                QuotaHold.after(
                                simulation.unschedulable(),
                                simulation.activity().heldByQuota())
                        .stream()
                        .mapToLong(Unschedulable::pods)
                        .sum(),
                indicators);
    }

    /** 0 if this run does not have it. */
    public double value(Indicator indicator) {
        return indicators.getOrDefault(indicator, 0.0);
    }
}
