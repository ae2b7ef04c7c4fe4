package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.Harms;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * How good a setup is; less is better. The cheapest cluster serves nothing, so cost comes last.
 *
 * @param podsAtRisk pods that run today and would not, or that would no longer survive the loss of a node or a zone
 * @param lostZones today's zones that it gives up although pods depend on them, which would meet a spread constraint for free
 * @param harm how far it serves clearly worse than today's
 */
record SetupRank(double podsAtRisk, double unschedulable, int lostZones, double harm, double cost) {
    static final Comparator<SetupRank> SAFETY = Comparator.comparingDouble(SetupRank::podsAtRisk)
            .thenComparingDouble(SetupRank::unschedulable)
            .thenComparingInt(SetupRank::lostZones);
    static final Comparator<SetupRank> SERVICE = SAFETY.thenComparingDouble(SetupRank::harm);
    static final Comparator<SetupRank> ORDER = SERVICE.thenComparingDouble(SetupRank::cost);

    /** From the means of a setup's runs and of today's on the same seeds. */
    static SetupRank of(List<RunOutcome> runs, List<RunOutcome> today, int lostZones) {
        double excess = Harms.excess(harms(runs), harms(today));
        // The same prices summed in another order differ in the last digits, and must tie.
        double cost = Math.rint(mean(runs, RunOutcome::cost) * 1e7) / 1e7;
        return new SetupRank(
                mean(runs, RunOutcome::podsAtRisk), mean(runs, RunOutcome::unschedulable), lostZones, excess, cost);
    }

    private static Map<Figure, Double> harms(List<RunOutcome> runs) {
        return Harms.means(runs.stream().map(RunOutcome::harms).toList());
    }

    static double mean(List<RunOutcome> runs, ToDoubleFunction<RunOutcome> figure) {
        return runs.stream().mapToDouble(figure).average().orElse(0);
    }
}
