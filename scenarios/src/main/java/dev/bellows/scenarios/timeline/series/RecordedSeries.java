package dev.bellows.scenarios.timeline.series;

import dev.bellows.pricing.csv.CsvCell;
import dev.bellows.pricing.csv.CsvColumn;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongFunction;

/** Reads a series from the CSV file or the Prometheus answer that a Scenario names. */
public final class RecordedSeries {
    /**
     * What a series counts.
     *
     * @param rounding applied after {@code valueScale}
     * @param unit follows the limit in a message
     */
    public record Measure(DoubleUnaryOperator rounding, double most, String unit) {
        String limit() {
            return ("the limit of " + BigDecimal.valueOf(most).toBigInteger() + " " + unit).strip();
        }
    }

    private final Value series;
    private final Measure measure;
    private final FileClock clock;
    private final double factor;

    private RecordedSeries(Value series, Measure measure, SharedClock dates) {
        this.series = series;
        this.measure = measure;
        clock = new FileClock(series, series.get("timeUnit"), dates);
        factor = series.get("valueScale").optional(Value::doubleValue).orElse(1.0);
    }

    /** The key that names the series' file; absent if it is no recording. */
    public static Value file(Value series) {
        return series.get(series.get("csv").isPresent() ? "csv" : "prometheus");
    }

    /** The values by the simulation's time. Of those that {@code skip} passes over, the last stands at the start. */
    public static NavigableMap<Duration, Double> read(
            Value series, Measure measure, SharedClock dates, Warnings warnings) {
        RecordedSeries recording = new RecordedSeries(series, measure, dates);
        return byTime(recording.points(warnings), recording.clock::at);
    }

    /**
     * As {@link #read}, for a series that starts over. One with dates keeps its phase, so Tuesday's recording with a
     * period of a day has its peak at the same hour on Monday.
     */
    static NavigableMap<Duration, Double> readRepeating(
            Value series, Measure measure, SharedClock dates, Duration period, Warnings warnings) {
        RecordedSeries recording = new RecordedSeries(series, measure, dates);
        Map<Long, Double> points = recording.points(warnings);
        if (!recording.clock.isDated() || points.isEmpty()) {
            return byTime(points, recording.clock::at);
        }
        NavigableMap<Duration, Double> values = byTime(points, recording.clock::offset);
        // What lies before a startTime fills up the period, if the rest is too short. What is skipped is not wanted.
        Duration reachBack = values.lastKey().minus(period).plusSeconds(1);
        Duration from = reachBack.isNegative() && !series.get("skip").isPresent() ? reachBack : Duration.ZERO;
        return folded(values, from.compareTo(values.firstKey()) > 0 ? from : values.firstKey(), period);
    }

    /** One period of the values, from that time on, moved by whole periods into the first. */
    private static NavigableMap<Duration, Double> folded(
            NavigableMap<Duration, Double> values, Duration from, Duration period) {
        Duration shift = period.multipliedBy(Math.floorDiv(from.toSeconds(), period.toSeconds()));
        Duration turn = shift.plus(period);
        Duration until = from.plus(period);
        NavigableMap<Duration, Double> folded = new TreeMap<>();
        folded.put(from.minus(shift), values.floorEntry(from).getValue());
        values.subMap(from, turn).forEach((time, value) -> folded.put(time.minus(shift), value));
        if (until.compareTo(turn) > 0 && values.ceilingKey(turn) != null) {
            folded.put(Duration.ZERO, values.floorEntry(turn).getValue());
            values.subMap(turn, until).forEach((time, value) -> folded.put(time.minus(turn), value));
        }
        return folded;
    }

    private static NavigableMap<Duration, Double> byTime(Map<Long, Double> points, LongFunction<Duration> time) {
        NavigableMap<Duration, Double> values = new TreeMap<>();
        points.forEach((moment, value) -> values.put(time.apply(moment), value));
        return values;
    }

    private Map<Long, Double> points(Warnings warnings) {
        return series.get("csv").isPresent() ? csv(warnings) : prometheus(warnings);
    }

    private double scaled(double amount) {
        return measure.rounding().applyAsDouble(amount * factor);
    }

    private Map<Long, Double> prometheus(Warnings warnings) {
        Map<Long, Double> points = PrometheusSeries.read(series, clock, warnings);
        points.replaceAll((moment, amount) -> scaled(amount));
        if (points.values().stream().anyMatch(value -> value > measure.most())) {
            throw file(series).error("has a value that comes to more than " + measure.limit());
        }
        return points;
    }

    private Map<Long, Double> csv(Warnings warnings) {
        FormattedColumn values = new FormattedColumn();
        CsvColumn time = CsvFile.column(series.get("time"));
        CsvColumn value = CsvFile.column(series.get("value"));
        Map<Long, Double> points = new TreeMap<>();
        CsvFile.read(series.get("csv"), List.of(time, value), row -> {
            CsvCell cell = row.cell(value);
            OptionalLong moment = clock.moment(row.cell(time));
            OptionalDouble amount = values.amount(cell);
            if (amount.isEmpty()) {
                return;
            }
            if (moment.isEmpty()) {
                throw row.cell(time).problem("gives no time for this row's value");
            }
            double scaled = scaled(amount.getAsDouble());
            if (scaled > measure.most()) {
                throw cell.problem("comes to more than " + measure.limit());
            }
            Double earlier = points.put(moment.getAsLong(), scaled);
            if (earlier != null && earlier != scaled) {
                throw row.cell(time).problem("comes twice, with different values; keep one series in a column");
            }
        });
        clock.checkUnit();
        values.conversion()
                .ifPresent(how -> warnings.add(
                        TimelineWarning.SERIES_UNIT_CONVERTED,
                        series.get("value").location(),
                        how + "; valueScale multiplies that"));
        return points;
    }
}
