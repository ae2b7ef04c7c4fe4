package dev.bellows.simulator.optimizer;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How good a setup is; less is better. The cheapest cluster serves nothing, so cost comes last.
 *
 * @param lostZones today's zones that it gives up although pods heed them, which would meet a spread constraint for free
 * @param harm how far it serves clearly worse than today's
 */
record Standing(double unschedulable, int lostZones, double harm, double cost) {
    static final Comparator<Standing> SERVICE = Comparator.comparingDouble(Standing::unschedulable)
            .thenComparingInt(Standing::lostZones)
            .thenComparingDouble(Standing::harm);
    static final Comparator<Standing> ORDER = SERVICE.thenComparingDouble(Standing::cost);

    /** From the means of a setup's runs and of today's on the same seeds. */
    static Standing of(List<Outcome> runs, List<Outcome> today, int lostZones) {
        double excess = 0;
        for (Outcome.Harm harm : Outcome.Harm.values()) {
            ToDoubleFunction<Outcome> figure = run -> run.harms().getOrDefault(harm, 0.0);
            excess += harm.excess(mean(runs, figure), mean(today, figure));
        }
        // The same prices summed in another order differ in the last digits, and must tie.
        double cost = Math.rint(mean(runs, Outcome::cost) * 1e7) / 1e7;
        return new Standing(mean(runs, Outcome::unschedulable), lostZones, excess, cost);
    }

    static double mean(List<Outcome> runs, ToDoubleFunction<Outcome> figure) {
        return runs.stream().mapToDouble(figure).average().orElse(0);
    }
}
