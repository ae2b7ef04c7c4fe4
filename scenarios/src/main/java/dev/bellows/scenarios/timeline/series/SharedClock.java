package dev.bellows.scenarios.timeline.series;

import dev.bellows.pricing.csv.CsvColumn;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.settings.Durations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The one clock of a Scenario's dated series, logs and traces. It starts at their earliest date, or at the stated
 * {@code startTime} if that lies among their dates.
 */
public final class SharedClock {
    /** Under this one, each file starts at its own earliest date. */
    public static final SharedClock NONE = new SharedClock(OptionalLong.empty(), List.of());

    /** The keys under which no recording stands. Some hold keys of the user's own, which might be called csv. */
    private static final Set<String> WITHOUT_RECORDINGS =
            Set.of("events", "labels", "nodeSelector", "options", "expanderOptions");

    /** The first and the last date of a file, as Unix times in microseconds. */
    private record Dates(long first, long last) {}

    /** Series often take different columns of one file, which is then looked through once. */
    private record TimeColumn(Path file, String name, String unit) {}

    /** A mapping of the Scenario that names a file with times. */
    private record Recording(Value source, Value file) {
        Value column() {
            return source.get("columns").isPresent() ? source.at("columns", "start") : source.get("time");
        }

        Value unit() {
            return source.get("columns").isPresent() ? source.at("units", "time") : source.get("timeUnit");
        }
    }

    private record Dated(Recording recording, Dates dates) {}

    private final OptionalLong origin;
    private final List<Dated> dated;

    private SharedClock(OptionalLong origin, List<Dated> dated) {
        this.origin = origin;
        this.dated = dated;
    }

    /** Looks through the files that a Scenario's spec names. Their faults are left for their readers to report. */
    public static SharedClock of(Value spec, Optional<Instant> startTime) {
        List<Recording> recordings = new ArrayList<>();
        collect(spec, recordings);
        Map<TimeColumn, Optional<Dates>> known = new HashMap<>();
        List<Dated> dated = new ArrayList<>();
        LongSummaryStatistics all = new LongSummaryStatistics();
        for (Recording recording : recordings) {
            datesOf(recording, known).ifPresent(dates -> {
                dated.add(new Dated(recording, dates));
                all.accept(dates.first());
                all.accept(dates.last());
            });
        }
        if (dated.isEmpty()) {
            return NONE;
        }
        long origin = startTime
                .map(time -> FileClock.micros(Duration.between(Instant.EPOCH, time)))
                .filter(time -> time >= all.getMin() && time <= all.getMax())
                .orElse(all.getMin());
        return new SharedClock(OptionalLong.of(origin), List.copyOf(dated));
    }

    /** Where it starts, in whole seconds; absent if no file has dates. */
    public Optional<Instant> start() {
        return origin.stream()
                .mapToObj(micros -> instant(micros).truncatedTo(ChronoUnit.SECONDS))
                .findAny();
    }

    /**
     * The {@code startTime} for a copy of a Scenario whose "now" was inferred. Stated, that moment would move the clock
     * if it lay among the dates.
     */
    public static Instant startTimeOfCopy(Value spec, Optional<Instant> startTime, Instant now) {
        SharedClock clock = of(spec, startTime);
        return clock.origin.equals(of(spec, Optional.of(now)).origin) ? now : instant(clock.origin.orElseThrow());
    }

    /** Warns of each file that is never played, only because the dates of another are so much earlier. */
    public void warnOfLateFiles(Duration end, Warnings warnings) {
        for (Dated one : dated) {
            long first = one.dates().first();
            if (clockOf(one).at(first).compareTo(end) > 0
                    && !one.recording().source().get("repeat").isPresent()) {
                warnings.add(
                        TimelineWarning.DATED_AFTER_END,
                        one.recording().file().location(),
                        "begins at " + instant(first) + ", after the end, as all dated files share a clock that starts"
                                + " at " + instant(origin.orElseThrow()) + "; to play it from the start, give it skip: "
                                + Durations.format(FileClock.scaled(first - origin.orElseThrow(), 1)));
            }
        }
    }

    /** Where the clock starts, as a Unix time in microseconds. */
    OptionalLong origin() {
        return origin;
    }

    private FileClock clockOf(Dated one) {
        FileClock clock =
                new FileClock(one.recording().source(), one.recording().unit(), this);
        clock.date(one.dates().first());
        return clock;
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    private static void collect(Value value, List<Recording> recordings) {
        if (value.isList()) {
            value.items().forEach(item -> collect(item, recordings));
        } else if (value.isMapping() && !WITHOUT_RECORDINGS.contains(value.key())) {
            Stream.of("csv", "log", "prometheus")
                    .map(value::get)
                    .filter(file -> file.isPresent() && !file.isMapping() && !file.isList())
                    .forEach(file -> recordings.add(new Recording(value, file)));
            value.entries().forEach(entry -> collect(entry, recordings));
        }
    }

    private static Optional<Dates> datesOf(Recording recording, Map<TimeColumn, Optional<Dates>> known) {
        try {
            Path file = Folders.resolve(recording.file());
            // A pipe can be read only once.
            return Files.isRegularFile(file)
                    ? known.computeIfAbsent(
                            new TimeColumn(
                                    file,
                                    recording.column().textOr(""),
                                    recording.unit().textOr("")),
                            unused -> scan(recording))
                    : Optional.empty();
        } catch (InputException reportedByItsReader) {
            return Optional.empty();
        }
    }

    private static Optional<Dates> scan(Recording recording) {
        LongSummaryStatistics dates = new LongSummaryStatistics();
        if (recording.file().key().equals("prometheus")) {
            PrometheusFile.read(
                    recording.file(),
                    new Warnings(),
                    series -> series.points().forEach(point -> dates.accept(point.micros())));
        } else {
            FileClock clock = new FileClock(recording.source(), recording.unit(), NONE);
            CsvColumn time = CsvFile.column(recording.column());
            CsvFile.readWhile(recording.file(), List.of(time), row -> {
                OptionalLong moment = clock.moment(row.cell(time));
                if (clock.isDated()) {
                    moment.ifPresent(dates);
                }
                return moment.isEmpty() || clock.isDated();
            });
        }
        return dates.getCount() == 0 ? Optional.empty() : Optional.of(new Dates(dates.getMin(), dates.getMax()));
    }
}
