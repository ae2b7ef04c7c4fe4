package dev.bellows.scenarios.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Comparison.Row;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.run.RunFigures;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final Scenario ANY =
            Scenario.builder(Cluster.builder().build()).build();

    /** A cost of NaN is unknown. */
    private static RunRecord record(double cost, double waiting, String... warnings) {
        OptionalDouble known = Double.isNaN(cost) ? OptionalDouble.empty() : OptionalDouble.of(cost);
        return new RunRecord(
                known,
                known,
                waiting,
                Optional.empty(),
                OptionalDouble.empty(),
                Stream.of(warnings)
                        .map(text -> new Diagnostic("code", Diagnostic.Bearing.FINDING, Place.NOWHERE, text))
                        .toList(),
                Map.of(),
                0);
    }

    private static List<RunRecord> costs(double... costs) {
        return Arrays.stream(costs).mapToObj(cost -> record(cost, 0)).toList();
    }

    private static Comparison rank(List<List<RunRecord>> records) {
        List<Setting> settings = IntStream.range(0, records.size())
                .mapToObj(index -> new Setting(Map.of("k", "v" + index), ANY))
                .toList();
        return Ranking.of(settings, records, 1, Optional.empty());
    }

    private static Comparison rankSingles(RunRecord... records) {
        return rank(Stream.of(records).map(List::of).toList());
    }

    @Test
    void costRanksThenWaitingAndUnknownCostsComeLast() {
        Comparison ranked = rankSingles(
                record(Double.NaN, 0), record(5, 9), record(5, 7), record(8, 1), record(9, 1), record(2, 30));
        assertEquals(
                List.of(5, 2, 1, 3, 4, 0),
                ranked.rows().stream().map(Row::given).toList());
        assertEquals(
                List.of(5, 2, 3),
                ranked.rows().stream().filter(Row::unbeaten).map(Row::given).toList());
        assertEquals(6, ranked.baseline().rank());
        assertEquals(
                Optional.empty(), ranked.best().fromBaseline().orElseThrow().cost());
    }

    private static RunRecord serving(double cost, double unserved) {
        return measured(cost, Map.of(Indicator.UNSERVED_SHARE, unserved));
    }

    private static RunRecord answering(double cost, double p99, double failed) {
        Map<Indicator, Double> indicators = new LinkedHashMap<>();
        if (p99 > 0) {
            indicators.put(Indicator.LATENCY_P99, p99);
        }
        indicators.put(Indicator.FAILED_SHARE, failed);
        return measured(cost, indicators);
    }

    private static RunRecord measured(double cost, Map<Indicator, Double> indicators) {
        Measures measures = new Measures(
                1,
                OptionalDouble.of(cost),
                OptionalDouble.of(cost),
                OptionalDouble.empty(),
                0,
                new Simulation.Waiting(0, 0, 0, 0, 0, 0, 0, 0),
                0,
                new Simulation.Utilization(0, 0, OptionalDouble.empty()),
                0,
                indicators);
        Map<Figure, Double> harms = new LinkedHashMap<>();
        indicators.forEach((indicator, value) ->
                harms.put(RunFigures.named(indicator.name()).orElseThrow(), value));
        return new RunRecord(
                measures.cost(),
                measures.monthlyCost(),
                0,
                Optional.of(measures),
                OptionalDouble.empty(),
                List.of(),
                harms,
                0);
    }

    @Test
    void costDecidesOnlyAmongThoseThatServeAboutAsWellAsAny() {
        Comparison ranked =
                rankSingles(serving(0, 1), serving(9, 0), serving(7, 0.001), serving(5, 0.02), serving(8, 0.03));

        assertEquals(Optional.of(Indicator.UNSERVED_SHARE), ranked.harm());
        assertEquals(
                List.of(2, 1, 3, 4, 0), ranked.rows().stream().map(Row::given).toList());
        assertEquals(
                List.of(2, 1, 3, 0),
                ranked.rows().stream().filter(Row::unbeaten).map(Row::given).toList());
        assertEquals(0.999, ranked.baseline().fromBest().orElseThrow().harm().mean(), 1e-12);
    }

    @Test
    void failuresOutrankLatencyUnlessTheyAreFew() {
        Comparison ranked = rankSingles(
                answering(1, 0, 1),
                answering(6, 0.01, 0.3),
                answering(9, 0.1, 0),
                answering(8, 0.11, 0.001),
                answering(5, 0.5, 0),
                answering(0, 0, 0));

        assertEquals(Optional.of(Indicator.LATENCY_P99), ranked.harm());
        assertEquals(
                List.of(3, 2, 4, 1, 5, 0),
                ranked.rows().stream().map(Row::given).toList());
        assertEquals(
                List.of(3, 2, 4, 5),
                ranked.rows().stream().filter(Row::unbeaten).map(Row::given).toList());
    }

    @Test
    void whereAllDemandIsServedWaitingIsTheHarm() {
        Comparison ranked = rankSingles(serving(9, 0), serving(7, 0));

        assertEquals(Optional.empty(), ranked.harm());
        assertEquals(1, ranked.best().given());
    }

    @Test
    void costsThatDifferOnlyByRoundingTie() {
        Comparison ranked = rankSingles(record(0.3, 9), record(0.1 + 0.2, 1));
        assertEquals(1, ranked.best().given());
        assertEquals(
                0,
                ranked.baseline().fromBest().orElseThrow().cost().orElseThrow().mean());
    }

    @Test
    void differencesArePairedBySeed() {
        // The second is dearer by about 1 on every seed, although the two intervals overlap almost wholly.
        List<Row> rows = rank(List.of(costs(10, 50, 90), costs(11, 51.1, 90.9), costs(30, 40, 86)))
                .rows();
        assertFalse(rows.get(1).fromBest().orElseThrow().cost().orElseThrow().withinNoise());
        Estimate third = rows.get(2).fromAbove().orElseThrow().cost().orElseThrow();
        assertEquals(1, third.mean(), 1e-9);
        assertTrue(third.withinNoise());
        assertEquals(Optional.empty(), rows.get(0).fromAbove());
    }

    @Test
    void aWarningComesOnceAndNamesItsSettingsUnlessAllHaveIt() {
        assertEquals(
                List.of("all", "one (with k=v1)"),
                rankSingles(record(1, 0, "all"), record(2, 0, "all", "one")).warnings());
    }
}
