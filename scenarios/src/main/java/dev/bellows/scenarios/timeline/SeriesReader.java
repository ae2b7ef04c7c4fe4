package dev.bellows.scenarios.timeline;

import dev.bellows.pricing.table.Cell;
import dev.bellows.pricing.table.Field;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Reads a workload's replica counts over time from a CSV file. */
final class SeriesReader {
    private static final int MOST_REPLICAS = 1_000_000;

    private SeriesReader() {}

    /** An event for each change, up to the end. */
    static List<Event> read(Value series, Ref workload, Duration end, Warnings warnings) {
        FileClock clock = new FileClock(series, series.get("timeUnit"));
        TreeMap<Duration, Integer> counts = new TreeMap<>();
        points(series, clock).forEach((moment, replicas) -> counts.put(clock.at(moment), replicas));
        List<Event> events = new ArrayList<>();
        int last = -1;
        for (Map.Entry<Duration, Integer> count : counts.headMap(end, true).entrySet()) {
            if (count.getValue() != last) {
                last = count.getValue();
                events.add(new Event.Scale(count.getKey(), workload, last));
            }
        }
        if (events.isEmpty()) {
            warnings.add(series.get("csv").location(), "has no value before the end of the simulation");
        }
        return events;
    }

    private static Map<Long, Integer> points(Value series, FileClock clock) {
        Field time = CsvFile.column(series.get("time"));
        Field value = CsvFile.column(series.get("value"));
        double factor = series.get("valueScale").optional(Value::doubleValue).orElse(1.0);
        Map<Long, Integer> points = new TreeMap<>();
        CsvFile.read(series.get("csv"), List.of(time, value), row -> {
            Cell cell = row.cell(value);
            OptionalLong moment = clock.moment(row.cell(time));
            OptionalDouble amount = CsvFile.amount(cell);
            if (amount.isEmpty()) {
                return;
            }
            if (moment.isEmpty()) {
                throw row.cell(time).problem("gives no time for this row's value");
            }
            double replicas = CsvFile.roundedUp(amount.getAsDouble() * factor);
            if (replicas > MOST_REPLICAS) {
                throw cell.problem("comes to more than the limit of " + MOST_REPLICAS + " replicas");
            }
            Integer earlier = points.put(moment.getAsLong(), (int) replicas);
            if (earlier != null && earlier != (int) replicas) {
                throw row.cell(time).problem("comes twice, with different values; keep one series in a column");
            }
        });
        clock.checkUnit();
        return points;
    }
}
