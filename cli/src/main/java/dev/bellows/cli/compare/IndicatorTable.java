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

    /** Split into tables whose columns, each after a gap of two, take at most this many characters. */
    List<IndicatorTable> within(int room) {
        List<IndicatorTable> parts = new ArrayList<>();
        int from = 0;
        int used = 0;
        for (int column = 0; column < headers.size(); column++) {
            int width = 2 + width(column);
            if (used > 0 && used + width > room) {
                parts.add(part(from, column));
                from = column;
                used = 0;
            }
            used += width;
        }
        parts.add(part(from, headers.size()));
        return parts;
    }

    private int width(int column) {
        return cells.stream()
                .mapToInt(row -> row.get(column).length())
                .reduce(headers.get(column).length(), Math::max);
    }

    private IndicatorTable part(int from, int to) {
        return new IndicatorTable(
                subject,
                headers.subList(from, to),
                cells.stream().map(row -> row.subList(from, to)).toList());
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
