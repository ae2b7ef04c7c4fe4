package dev.bellows.scenarios.timeline.series;

import dev.bellows.pricing.csv.CsvCell;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times of one file, as microseconds on the file's own clock, and lays them on the simulation's. */
public final class FileClock {
    private static final Pattern PLAIN = Pattern.compile("\\d+");

    /** Too late for seconds, and from 2001 to 2286 in milliseconds, as Grafana and JavaScript write Unix times. */
    private static final Pattern UNIX_MILLIS = Pattern.compile("[1-9]\\d{12}");

    private static final Pattern DURATION = Pattern.compile("[\\d.][\\d.a-zµμ]*[smhd]");
    private static final Pattern ELAPSED = Pattern.compile("(\\d{1,6}):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d+)?))?");
    private static final Pattern DATE = Pattern.compile("[:/]|[^eE]-|[a-zA-Z]{3}|^\\d\\d?\\.\\d\\d?\\.\\d+$");

    /** September 2001 as a Unix time, and three times the longest simulation as anything else. */
    private static final long UNIX_TIME_MICROS = 1_000_000_000_000_000L;

    private static final long LATEST_MICROS = 10 * UNIX_TIME_MICROS;

    /** A spreadsheet numbers the days of 2009 to 2050 so, and saves those numbers where a column has lost its format. */
    private static final long FIRST_DAY_NUMBER = 40_000;

    private static final long LAST_DAY_NUMBER = 55_000;

    private final Value unit;
    private final SharedClock shared;
    private final double microsPerUnit;
    private final double scale;
    private final long skipped;
    private @Nullable Boolean dated;
    private boolean likeDayNumbers = true;
    private long earliest = Long.MAX_VALUE;

    /** For a series or a trace, and the unit of its plain numbers. */
    public FileClock(Value source, Value unit, SharedClock shared) {
        this.unit = unit;
        this.shared = shared;
        microsPerUnit = Durations.parse("1" + unit.textOr("s")).toNanos() / 1e3;
        scale = source.get("timeScale").optional(Value::doubleValue).orElse(1.0);
        skipped = source.get("skip")
                .optional(skip -> micros(skip.parse(Durations::parse)))
                .orElse(0L);
    }

    public double scale() {
        return scale;
    }

    /** A point in time, unless the cell is empty. */
    public OptionalLong moment(CsvCell cell) {
        String text = cell.text().orElse("");
        boolean date = !PLAIN.matcher(text).matches()
                && !ELAPSED.matcher(text).matches()
                && DATE.matcher(text).find();
        OptionalLong micros = date
                ? cell.date().stream()
                        .mapToLong(moment -> micros(Duration.between(Instant.EPOCH, moment.instant())))
                        .findAny()
                : undated(cell, text);
        if (micros.isPresent()) {
            boolean absolute = date || micros.getAsLong() >= UNIX_TIME_MICROS;
            if (dated != null && dated != absolute) {
                throw cell.problem(
                        absolute
                                ? "is a date, but earlier times in this file count from its start"
                                : "counts from the start, but earlier times in this file are dates");
            }
            dated = absolute;
            long seconds = micros.getAsLong() / 1_000_000;
            likeDayNumbers &= seconds >= FIRST_DAY_NUMBER
                    && seconds <= LAST_DAY_NUMBER
                    && !text.contains(":")
                    && !DURATION.matcher(text).matches();
            earliest = Math.min(earliest, micros.getAsLong());
        }
        return micros;
    }

    private OptionalLong undated(CsvCell cell, String text) {
        return !unit.isPresent() && UNIX_MILLIS.matcher(text).matches()
                ? OptionalLong.of(Long.parseLong(text) * 1000)
                : span(cell);
    }

    /** Takes note of a Unix time, from a file that has no other sort. */
    void date(long micros) {
        dated = true;
        earliest = Math.min(earliest, micros);
    }

    /** A length of time, unless the cell is empty. */
    public OptionalLong span(CsvCell cell) {
        String text = cell.text().orElse("").toLowerCase(Locale.ROOT);
        Matcher elapsed = ELAPSED.matcher(text);
        if (elapsed.matches()) {
            long minutes = Long.parseLong(elapsed.group(1)) * 60 + Long.parseLong(elapsed.group(2));
            double seconds = elapsed.group(3) == null ? 0 : Double.parseDouble(elapsed.group(3));
            return OptionalLong.of(Math.round((minutes * 60 + seconds) * 1e6));
        }
        if (DURATION.matcher(text).matches()) {
            try {
                return OptionalLong.of(micros(Durations.parse(text)));
            } catch (IllegalArgumentException e) {
                throw cell.problem("is not a duration; write it like 90s, 10m or 1h30m");
            }
        }
        OptionalDouble number = CsvFile.amount(cell);
        if (number.orElse(0) * microsPerUnit > LATEST_MICROS) {
            throw cell.problem("is more than three centuries; state the unit of the file's times, such as ms");
        }
        return number.isPresent()
                ? OptionalLong.of(Math.round(number.getAsDouble() * microsPerUnit))
                : OptionalLong.empty();
    }

    /** Fails if seconds were taken for granted, and the times may well be something else. Ask once every row has been read. */
    public void checkUnit() {
        if (dated != null && likeDayNumbers && !unit.isPresent()) {
            throw unit.error(
                    "is needed, as the file's times look like a spreadsheet's numbers for dates; write s if they are seconds, or save them as dates");
        }
    }

    /** Where the simulation starts on the file's clock. Ask once every row has been read. */
    public long start() {
        return (isDated() ? shared.origin().orElse(earliest) : 0) + skipped;
    }

    /** Whether the times so far are dates. */
    boolean isDated() {
        return Boolean.TRUE.equals(dated);
    }

    /** As {@link #at}, but negative for a moment before the start. */
    Duration offset(long moment) {
        return scaled(moment - start(), scale);
    }

    /** When a moment comes in the simulation; at its start if it was skipped. */
    public Duration at(long moment) {
        return scaled(Math.max(0, moment - start()), scale);
    }

    public static Duration scaled(long micros, double factor) {
        return Duration.of(Math.min(LATEST_MICROS, Math.round(micros * factor)), ChronoUnit.MICROS);
    }

    static long micros(Duration duration) {
        return TimeUnit.MICROSECONDS.convert(duration);
    }
}
