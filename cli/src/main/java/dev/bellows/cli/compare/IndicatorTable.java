package dev.bellows.cli.compare;

import dev.bellows.cli.render.Readings;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Indicator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The settings' {@link Indicator}s in words: a column for each, and a row for each setting.
 *
 * @param subject empty for the table of the whole cluster
 * @param headers of the indicators
 * @param cells for each of the settings, in their order
 */
public record IndicatorTable(String subject, List<String> headers, List<List<String>> cells) {
    /** One for the whole cluster and one for each subject, as far as the settings have any. */
    public static List<IndicatorTable> of(List<Comparison.Row> rows) {
        Map<String, List<Indicator>> bySubject = rows.stream()
                .flatMap(row -> row.summary().stream())
                .flatMap(summary -> summary.indicators().stream())
                .distinct()
                .collect(Collectors.groupingBy(
                        indicator -> indicator.subject().orElse(""), LinkedHashMap::new, Collectors.toList()));
        List<IndicatorTable> tables = new ArrayList<>();
        bySubject.forEach((subject, indicators) -> tables.add(new IndicatorTable(
                subject,
                indicators.stream().map(Indicator::label).toList(),
                rows.stream().map(row -> cells(row, indicators)).toList())));
        return tables;
    }

    private static List<String> cells(Comparison.Row row, List<Indicator> indicators) {
        return indicators.stream()
                .map(indicator -> row.summary()
                        .flatMap(summary -> summary.indicator(indicator))
                        .map(estimate -> Readings.estimate(indicator, estimate))
                        .orElse("-"))
                .toList();
    }
}
