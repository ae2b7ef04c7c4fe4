package dev.bellows.scenarios.study;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.history.Backtest;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The same settings on many scenarios, ranked. Costs meet only as ratios within one scenario, so scenarios may differ in
 * size, duration and currency, and each weighs the same.
 *
 * @param runs the number of seeds of each setting on each scenario
 * @param rows by the fewest scenarios on which they serve less, then the fewest costs that are unknown where the
 *     baseline's is known, then by {@link Row#costRatio()}, then by waiting, then as given
 * @param diagnostics the warnings, each once; one that only some scenarios have names them
 */
public record League(int runs, List<Entry> scenarios, List<Row> rows, List<Diagnostic> diagnostics) {
    /**
     * One scenario.
     *
     * @param duration absent if its plans were compared
     * @param currency absent for prices that it states itself
     * @param backtest of the setup that really ran; absent without a history
     */
    public record Entry(
            String name,
            long firstSeed,
            Optional<Duration> duration,
            Optional<String> currency,
            Optional<Backtest> backtest) {}

    /** How a setting did against the baseline on one scenario. What it serves decides, and then what it costs. */
    public enum Outcome {
        WIN,
        TIE,
        LOSS,
        /** They serve alike, and a cost is unknown. */
        UNKNOWN
    }

    /**
     * One setting on one scenario, as means over the seeds.
     *
     * @param cost as in {@link Comparison.Row}
     * @param costRatio over the baseline's; absent if either is unknown or 0
     * @param waiting in pod-seconds; 0 for a plan
     * @param servesLess than another setting does here: more stuck pods, lost demand or starved work than is tolerated
     * @param slower than the baseline in latency or pod wait, by more than is tolerated
     * @param unproven whether it saves a smaller share than the error of the scenario's backtest
     */
    public record Result(
            String scenario,
            Outcome outcome,
            OptionalDouble cost,
            OptionalDouble costRatio,
            double waiting,
            double evictions,
            double unschedulablePods,
            boolean servesLess,
            boolean slower,
            boolean unproven) {}

    /**
     * One setting on all the scenarios.
     *
     * @param rank from 1
     * @param given its place among the settings as they were given, from 0
     * @param results in the order of the scenarios
     */
    public record Row(int rank, int given, Map<String, String> values, List<Result> results) {
        public Row {
            values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
            results = List.copyOf(results);
        }

        /** The results that have a cost ratio. */
        public List<Result> compared() {
            return results.stream().filter(one -> one.costRatio().isPresent()).toList();
        }

        /** The geometric mean of the cost ratios; absent if there is none. */
        public OptionalDouble costRatio() {
            return results.stream()
                    .flatMapToDouble(one -> one.costRatio().stream())
                    .map(StrictMath::log)
                    .average()
                    .stream()
                    .map(mean -> Ranking.rounded(StrictMath.exp(mean)))
                    .findFirst();
        }

        /** The first of the results with the highest cost ratio. */
        public Optional<Result> worst() {
            return compared().stream()
                    .reduce((one, next) ->
                            next.costRatio().orElseThrow() > one.costRatio().orElseThrow() ? next : one);
        }

        /** On how many scenarios it had this outcome. */
        public long count(Outcome outcome) {
            return results.stream().filter(one -> one.outcome() == outcome).count();
        }

        /** On how many scenarios it {@linkplain Result#servesLess serves less}. */
        public long servesLess() {
            return results.stream().filter(Result::servesLess).count();
        }

        /** On how many scenarios it is {@linkplain Result#slower slower}. */
        public long slower() {
            return results.stream().filter(Result::slower).count();
        }

        /** On how many scenarios its saving is {@linkplain Result#unproven unproven}. */
        public long unproven() {
            return results.stream().filter(Result::unproven).count();
        }

        /** In pod-seconds, summed over the scenarios. */
        public double waiting() {
            return results.stream().mapToDouble(Result::waiting).sum();
        }

        /** Summed over the scenarios. */
        public double evictions() {
            return results.stream().mapToDouble(Result::evictions).sum();
        }
    }

    public League {
        scenarios = List.copyOf(scenarios);
        rows = List.copyOf(rows);
        diagnostics = List.copyOf(diagnostics);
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
