package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.scenarios.remote.prometheus.RangeQueries.Matrix;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads metrics at every step, or more seldom if they are facts that hardly change. */
final class MetricSampler {
    private static final int STEPS_PER_FACT = 10;
    /** Prometheus' own lookback. */
    static final Duration MAX_WINDOW = Duration.ofMinutes(5);

    private final RangeQueries queries;
    private final TimeGrid grid;
    private final MetricSelectors stepSelectors;
    private final MetricSelectors factSelectors;
    private final HistoryFetcher.Progress progress;

    MetricSampler(
            RangeQueries queries,
            TimeGrid grid,
            LabelMatchers match,
            Set<String> labelNames,
            HistoryFetcher.Progress progress) {
        this.queries = queries;
        this.grid = grid;
        this.progress = progress;
        Duration step = grid.step();
        stepSelectors = new MetricSelectors(match, labelNames, step.compareTo(MAX_WINDOW) < 0 ? step : MAX_WINDOW);
        factSelectors = new MetricSelectors(match, labelNames, step.multipliedBy(STEPS_PER_FACT));
    }

    /** Reads every step. The first text is for the progress line. */
    Matrix steps(String what, Function<MetricSelectors, String> query) {
        return queries.evaluate(query.apply(stepSelectors), grid, share -> progress.update(what, share));
    }

    /** The labels of the series that there are at one step. */
    Set<Map<String, String>> at(int point, String what, Function<MetricSelectors, String> query) {
        return queries.evaluate(
                        query.apply(stepSelectors),
                        new TimeGrid(grid.time(point), grid.step(), 1),
                        share -> progress.update(what, share))
                .series()
                .keySet();
    }

    /** Misses no series, however short its life. Its points are those of {@link #factPoint}. */
    Map<Map<String, String>, SeriesRuns> facts(String what, Function<MetricSelectors, String> query) {
        return queries.evaluate(
                        query.apply(factSelectors), grid.every(STEPS_PER_FACT), share -> progress.update(what, share))
                .series();
    }

    /** The facts of a query that has one series for each key. */
    <K> Map<K, SeriesRuns> facts(
            String what, Function<MetricSelectors, String> query, Function<Map<String, String>, K> key) {
        Map<K, SeriesRuns> byKey = new HashMap<>();
        facts(what, query).forEach((labels, runs) -> byKey.put(key.apply(labels), runs));
        return byKey;
    }

    /** The latest point of the facts that tells of what lived over these steps, and not of a successor of its name. */
    static int factPoint(int first, int last) {
        return Math.max((first + STEPS_PER_FACT - 1) / STEPS_PER_FACT, last / STEPS_PER_FACT);
    }

    static String label(Map<String, String> labels, String name) {
        return labels.getOrDefault(name, "");
    }
}
