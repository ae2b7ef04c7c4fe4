package dev.bellows.simulator.optimum.optimizer;

import java.util.function.ToDoubleFunction;

/** The evictions and the waiting that a recommendation must stay within: those of a reference, on the same seeds. */
record DisruptionLimit(Finalist reference) {
    /** The shares by which a setup is past it, on the first seed, whose figures are shown, or in the mean; 0 within it. */
    double excess(Finalist setup) {
        return excess(setup, RunOutcome::evictions) + excess(setup, RunOutcome::waiting);
    }

    /** Whether the first seed leaves so much to spare that other seeds are likely to be within it too. */
    boolean isWellWithin(Finalist setup) {
        return setup.first().evictions() <= 0.85 * (double) reference.first().evictions()
                && setup.first().waiting() <= 0.95 * (double) reference.first().waiting();
    }

    private double excess(Finalist setup, ToDoubleFunction<RunOutcome> figure) {
        int seeds = Math.min(setup.runs().size(), reference.runs().size());
        return Math.max(excess(setup, figure, 1), excess(setup, figure, seeds));
    }

    private double excess(Finalist setup, ToDoubleFunction<RunOutcome> figure, int seeds) {
        double limit = SetupRank.mean(reference.runs().subList(0, seeds), figure);
        return Math.max(0, SetupRank.mean(setup.runs().subList(0, seeds), figure) - limit) / Math.max(1, limit);
    }
}
