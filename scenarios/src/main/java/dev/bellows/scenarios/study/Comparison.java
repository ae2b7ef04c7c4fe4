package dev.bellows.scenarios.study;

import dev.bellows.scenarios.UnprovenSavings;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.history.Backtest;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Settings that ran on the same seeds, ranked.
 *
 * @param simulated false if the scenarios have no duration, so that their plans were compared
 * @param runs the number of seeds, consecutive from {@code firstSeed}
 * @param rows by harm, so that cost decides among those that keep every {@link Harm} near its least; then by cost,
 *     unknown costs last, then by waiting, then as given
 * @param diagnostics the warnings, each once; one that only some settings have names them
 * @param harm the one to show beside cost in place of waiting: of the controllers' harms that are above 0 in any run, that
 *     in which the settings differ most
 * @param backtest of the setup that really ran, which need not be any of the settings; absent without a history
 */
public record Comparison(
        boolean simulated,
        long firstSeed,
        int runs,
        List<Row> rows,
        List<Diagnostic> diagnostics,
        Optional<Indicator> harm,
        Optional<Backtest> backtest) {
    /**
     * One setting's results.
     *
     * @param rank from 1
     * @param given its place among the settings as they were given, from 0
     * @param cost over the duration, or of a plan for an hour once scale-down has settled; absent if unknown
     * @param monthlyCost a month of that, within the monthly caps: the mean of the seeds
     * @param waiting {@link Summary#waiting()}, or for a plan the pods that cannot be helped, with those that a
     *     controller holds back
     * @param summary of a simulation
     * @param removableCost of a plan: what the nodes that scale-down removes cost, which is not in {@code cost}
     * @param unbeaten its cost is known, and no other row has a lower mean of cost or harm without a higher one of
     *     the other
     * @param fromBaseline against the first setting given; absent for that one
     * @param fromBest against the first row; absent for that one
     * @param fromAbove against the row before; absent for the first
     * @param harm of {@link Comparison#harm()}, or else the same as {@code waiting}
     * @param harms all that the rank rests on, those of single workloads and queues too
     * @param evictions by scale-down; for a plan, until it has settled
     */
    public record Row(
            int rank,
            int given,
            Setting setting,
            Optional<Estimate> cost,
            OptionalDouble monthlyCost,
            Estimate waiting,
            Optional<Summary> summary,
            Optional<Estimate> removableCost,
            boolean unbeaten,
            Optional<Difference> fromBaseline,
            Optional<Difference> fromBest,
            Optional<Difference> fromAbove,
            Estimate harm,
            List<Harm> harms,
            Estimate evictions) {}

    /**
     * One setting's figures less another's, seed by seed, so that what a seed does to both cancels out. See {@link
     * Estimate#withinNoise()}.
     *
     * @param cost absent if either is unknown
     */
    public record Difference(Optional<Estimate> cost, Estimate waiting, Estimate harm) {}

    public Comparison {
        rows = List.copyOf(rows);
        diagnostics = List.copyOf(diagnostics);
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }

    /** Whether the row costs less than the baseline, but by a smaller share than the error of the {@link #backtest()}. */
    public boolean unproven(Row row) {
        double saving = -row.fromBaseline()
                .flatMap(Difference::cost)
                .map(Estimate::mean)
                .orElse(0.0);
        return UnprovenSavings.isUnproven(
                backtest, saving, baseline().cost().map(Estimate::mean).orElse(0.0));
    }

    /** The first row. */
    public Row best() {
        return rows.get(0);
    }

    /** The row of the first setting given. */
    public Row baseline() {
        return rows.stream().filter(row -> row.given() == 0).findFirst().orElseThrow();
    }
}
