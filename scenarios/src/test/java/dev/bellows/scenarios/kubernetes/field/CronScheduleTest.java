package dev.bellows.scenarios.kubernetes.field;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.simulator.model.Cluster;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronScheduleTest {
    /** One field of a schedule, and the values that it stands for. */
    record Part(String text, Set<Integer> values, boolean star) {}

    @ParameterizedTest(name = "{0} after {1}")
    @CsvSource(delimiter = '|', textBlock = """
            */15 * * * *                     | 2026-01-05T00:15:00Z | 2026-01-05T00:30:00Z
            @hourly                          | 2026-01-05T00:00:00Z | 2026-01-05T01:00:00Z
            @weekly                          | 2026-01-05T00:00:00Z | 2026-01-11T00:00:00Z
            @every 90m                       | 2026-01-05T00:00:00Z | 2026-01-05T01:30:00Z
            0 9 ? feb Mon-FRI                | 2026-01-05T00:00:00Z | 2026-02-02T09:00:00Z
            0 9 * * sun-tue                  | 2026-01-07T00:00:00Z | 2026-01-11T09:00:00Z
            0 0 13 * 5                       | 2026-01-05T00:00:00Z | 2026-01-09T00:00:00Z
            0 0 13 * 5                       | 2026-01-09T00:00:00Z | 2026-01-13T00:00:00Z
            0 0 */2 * 5                      | 2026-01-05T00:00:00Z | 2026-01-07T00:00:00Z
            0 0 1-31 * 5                     | 2026-01-05T00:00:00Z | 2026-01-06T00:00:00Z
            */60 * * * *                     | 2026-01-05T00:00:00Z | 2026-01-05T01:00:00Z
            0 */24 * * *                     | 2026-01-05T00:00:00Z | 2026-01-06T00:00:00Z
            0 0 29 2 *                       | 2026-01-05T00:00:00Z | 2028-02-29T00:00:00Z
            0 0 30 2 *                       | 2026-01-05T00:00:00Z |
            CRON_TZ=Asia/Kolkata 0 9 * * *   | 2026-01-05T00:00:00Z | 2026-01-05T03:30:00Z
            TZ=Europe/Berlin 30 2 * * *      | 2026-03-28T01:30:00Z | 2026-03-30T00:30:00Z
            TZ=Europe/Berlin 30 2 * * *      | 2026-10-25T00:30:00Z | 2026-10-25T01:30:00Z
            """)
    void findsTheNextRun(String schedule, Instant from, @Nullable Instant next) {
        assertEquals(
                Optional.ofNullable(next),
                CronSchedule.parse(schedule, ZoneOffset.UTC).after(from));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "* * * *",
                "0 * * * * *",
                "60 * * * *",
                "0 0 0 * *",
                "0 0 * * 7",
                "0 0 * * 8",
                "5-1 * * * *",
                "*/0 * * * *",
                "0 0 L * *",
                "0 0 * * 1#2",
                "@reboot",
                "@every day",
                "a b c d e",
                "1- * * * *",
                "*/ * * * *",
                "TZ=Mars 0 0 * * *"
            })
    void refusesWhatTheApiServerRefuses(String schedule) {
        assertThrows(IllegalArgumentException.class, () -> CronSchedule.parse(schedule, ZoneOffset.UTC));
    }

    @Property(seed = "4", tries = 1000)
    void agreesWithTryingEveryMinute(
            @ForAll("schedules") List<Part> parts,
            @ForAll @IntRange(max = 40_000_000) int seconds,
            @ForAll boolean summerTime) {
        ZoneId zone = summerTime ? ZoneId.of("America/New_York") : ZoneOffset.UTC;
        Instant from = Cluster.DEFAULT_TIME.plusSeconds(seconds);
        ZonedDateTime time = from.atZone(zone).truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
        while (!isDay(parts, time)
                || !parts.get(1).values.contains(time.getHour())
                || !parts.get(0).values.contains(time.getMinute())) {
            time = isDay(parts, time)
                    ? time.plusMinutes(1)
                    : time.toLocalDate().plusDays(1).atStartOfDay(zone);
        }
        String text = parts.stream().map(Part::text).collect(Collectors.joining(" "));
        assertEquals(
                Optional.of(time.toInstant()), CronSchedule.parse(text, zone).after(from), text + " after " + from);
    }

    private static boolean isDay(List<Part> parts, ZonedDateTime time) {
        boolean ofMonth = parts.get(2).values.contains(time.getDayOfMonth());
        boolean ofWeek = parts.get(4).values.contains(time.getDayOfWeek().getValue() % 7);
        return parts.get(3).values.contains(time.getMonthValue())
                && (parts.get(2).star || parts.get(4).star ? ofMonth && ofWeek : ofMonth || ofWeek);
    }

    @Provide
    Arbitrary<List<Part>> schedules() {
        return Combinators.combine(part(0, 59, 59), part(0, 23, 23), part(1, 28, 31), part(1, 12, 12), part(0, 6, 6))
                .as(List::of);
    }

    private static Arbitrary<Part> part(int min, int highestStart, int max) {
        return Combinators.combine(
                        Arbitraries.integers().between(0, 6),
                        Arbitraries.integers().between(min, highestStart),
                        Arbitraries.integers().between(0, max),
                        Arbitraries.integers().between(2, max + 2))
                .as((form, low, width, step) -> {
                    int high = Math.min(max, low + width);
                    return switch (form) {
                        case 0 -> new Part("*", steps(min, max, 1), true);
                        case 1 -> new Part("" + low, steps(low, low, 1), false);
                        case 2 -> new Part(low + "-" + high, steps(low, high, 1), false);
                        case 3 -> new Part("*/" + step, steps(min, max, step), false);
                        case 4 -> new Part(low + "/" + step, steps(low, max, step), false);
                        case 5 -> new Part(low + "-" + high + "/" + step, steps(low, high, step), false);
                        default -> new Part(high + "," + low, new TreeSet<>(List.of(low, high)), false);
                    };
                });
    }

    private static Set<Integer> steps(int from, int to, int step) {
        return Stream.iterate(from, value -> value <= to, value -> value + step).collect(Collectors.toSet());
    }
}
