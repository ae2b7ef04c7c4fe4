package dev.bellows.cli.option;

import dev.bellows.cli.io.UsageException;
import dev.bellows.scenarios.remote.prometheus.TimeGrid;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The stretch of time that {@code history} reads. */
public final class HistoryRangeOptions {
    private static final Duration MAX_RANGE = Duration.ofDays(366);

    @Option(
            names = "--since",
            paramLabel = "TIME",
            order = 2,
            converter = StudyOptions.Span.class,
            description = "Read this long a time up to now, such as 7d.")
    @Nullable
    Duration since;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            order = 3,
            converter = Moment.class,
            description = "Or read from this time: 2026-03-02T08:00:00Z, a date in UTC, or Unix seconds.")
    @Nullable
    Instant from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            order = 4,
            converter = Moment.class,
            description = "Read up to this time. Default: now.")
    @Nullable
    Instant to;

    @Option(
            names = "--step",
            paramLabel = "TIME",
            order = 5,
            converter = StudyOptions.Span.class,
            description = "The time between samples. Default: 1m.")
    Duration step = Duration.ofMinutes(1);

    public TimeGrid grid(Instant now) {
        if (step.toSeconds() < 1 || step.toNanosPart() != 0 || step.compareTo(Duration.ofDays(1)) > 0) {
            throw new UsageException("--step must be whole seconds, from 1s to 24h");
        }
        // On a multiple of the step, where query front ends put the points and keep their caches.
        Instant latest = Instant.ofEpochSecond(now.getEpochSecond() / step.toSeconds() * step.toSeconds());
        Instant end = to == null || to.isAfter(now) ? latest : to;
        Instant start;
        if (since != null && from == null && to == null) {
            start = end.minusSeconds(since.toSeconds());
        } else if (since == null && from != null) {
            start = from;
        } else {
            throw new UsageException("give either --since, as in --since 7d, or --from and --to");
        }
        Duration range = Duration.between(start, end);
        if (range.compareTo(step) < 0 || range.compareTo(MAX_RANGE) > 0) {
            throw new UsageException(
                    "the range must lie in the past and be from one step to a year long, not " + start + " to " + end);
        }
        return TimeGrid.between(start, end, step);
    }

    /** A time of day needs its offset, since a guess would shift the whole history. */
    static final class Moment implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            String time = text.strip().toUpperCase(Locale.ROOT).replace(' ', 'T');
            if (time.matches("\\d{9,10}(\\.\\d+)?")) {
                return Instant.ofEpochSecond((long) Double.parseDouble(time));
            }
            try {
                return Instant.ofEpochSecond(OffsetDateTime.parse(time.contains("T") ? time : time + "T00:00Z")
                        .toEpochSecond());
            } catch (DateTimeException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time such as 2026-03-02T08:00:00Z, 2026-03-02 or 1772438400");
            }
        }
    }
}
