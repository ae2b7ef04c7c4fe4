package dev.bellows.cli.view.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Measures;
import dev.bellows.scenarios.study.Setting;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Comparisons stay readable with long values, and with many measures. */
class LongValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            price;least-waste | price;least-waste
            {cpu: 1};{cpu: 2} | {cpu: 1};{cpu: 2}
            {a.knative.dev/metric: rps, a.knative.dev/target: "14.29"};{} | metric=rps, target=14.29;nothing extra
            {type: Buffer, buffer: {size: 5, max: 90}};{buffer: {max: 90, size: 10%}, type: Buffer} | size=5;size=10%
            {requests: {memory: 1Gi}, limits: {}};{limits: {memory: 1Gi}} | {requests: {memory: 1Gi}, limits: {}};{limits: {memory: 1Gi}}
            [{every: 10ms}, {every: 1s, count: 10}, {poisson: 3}];[] | #1;#2
            {this is not YAML: [, and it is also rather long};{} | #1;#2
            """)
    void valuesKeepWhatSetsThemApart(String values, String forms) {
        assertEquals(
                forms,
                String.join(
                        ";", ShortValues.of(List.of(values.split(";"))).forms().values()));
    }

    @Test
    void aWideTableOfMeasuresIsSplit() {
        IndicatorTable table = new IndicatorTable("", List.of("a", "b", "c"), List.of(List.of("1234", "1234", "1")));

        assertEquals(
                List.of(List.of("a"), List.of("b", "c")),
                table.within(11).stream().map(IndicatorTable::headers).toList());
    }

    /** One run, against a first row that costs 10 with a p99 of 20 ms. */
    private static Comparison.Row row(int rank, String value, double cost, double p99, double failed) {
        Map<Indicator, Double> indicators = new LinkedHashMap<>();
        indicators.put(Indicator.LATENCY_P99, p99);
        indicators.put(Indicator.FAILED_SHARE, failed);
        Summary summary = new Summary(List.of(new Measures(
                1,
                OptionalDouble.of(cost),
                OptionalDouble.of(cost),
                OptionalDouble.empty(),
                0,
                new Simulation.Waiting(0, 0, 0, 0, 0, 0, 0, 0),
                0,
                new Simulation.Utilization(0, 0, OptionalDouble.empty()),
                0,
                indicators)));
        Setting setting = new Setting(
                Map.of("Service/shop/api:annotations", value),
                Scenario.builder(Cluster.builder().build()).build());
        Optional<Comparison.Difference> gap = Optional.of(new Comparison.Difference(
                        Optional.of(Estimate.of(cost - 10)), Estimate.of(0), Estimate.of(p99 - 0.02)))
                .filter(any -> rank > 1);
        return new Comparison.Row(
                rank,
                rank - 1,
                setting,
                summary.cost(),
                summary.monthlyCost(),
                summary.waiting(),
                Optional.of(summary),
                Optional.empty(),
                true,
                gap,
                gap,
                gap,
                Estimate.of(p99),
                List.of(),
                Estimate.of(0));
    }

    @Test
    void theVerdictSaysWhyAQuickerSettingLost() {
        Comparison comparison = new Comparison(
                true,
                1,
                1,
                List.of(
                        row(1, "{autoscaling.knative.dev/metric: rps}", 10, 0.02, 0),
                        row(2, "{autoscaling.knative.dev/max-scale: '1'}", 5, 0.01, 0.4)),
                List.of(),
                Optional.of(Indicator.LATENCY_P99),
                Optional.empty());

        assertEquals(
                "metric=rps is the cheapest that keeps failures and p99 latency near their least: it costs 100.0% more"
                        + " than rank 2 (max-scale=1), with p99 latency of 20 ms against 10 ms (40% failed).",
                ComparisonVerdict.of(comparison));
        assertEquals(
                "by cost where p99 latency is at most 22 ms, which is near the least; then by p99 latency; last, those"
                        + " where over 0.1% of the requests fail",
                ComparisonVerdict.order(comparison));
    }
}
