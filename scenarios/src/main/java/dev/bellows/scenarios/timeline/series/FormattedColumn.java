package dev.bellows.scenarios.timeline.series;

import dev.bellows.pricing.csv.CsvCell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a series' values, which may carry a unit as in Grafana's formatted export. Grafana picks the multiple for each
 * cell anew, as in 950 ms and 1.2 s, so each is brought to its base unit. A unit that is not known is refused.
 */
final class FormattedColumn {
    /** So many of a base unit. */
    private record Unit(double factor, Base base) {}

    private enum Base {
        COUNT(""),
        PER_SECOND(""),
        PER_MINUTE("as a rate a second, so 60 a minute is 1"),
        SECONDS("in seconds, so 250 ms is 0.25"),
        SHARE("as a share, so 50% is 0.5"),
        BYTES("in bytes, so 1 KiB is 1024"),
        BYTES_PER_SECOND("in bytes a second, so 1 KiB/s is 1024");

        /** Empty where only one reading makes sense. */
        private final String reading;

        Base(String reading) {
            this.reading = reading;
        }
    }

    private static final List<String> NO_VALUE = List.of("undefined", "NaN", "No data");
    private static final String THINGS = "(?:req|reqs|requests|ops|rd|wr|io|c|p|evt|events|msg|msgs|messages|rows)?";
    private static final Pattern RATE = Pattern.compile("(?:(K|k|M|B|G|T|Mil|Bil|Tri)\\h?)?(?:" + THINGS
            + "/(s|sec|m|min)|(?:rps|qps|cps|ops|iops)|(rpm|cpm|opm))");
    private static final Pattern BYTES = Pattern.compile("(?:([KkMGTP])(i)?)?B(/s)?");
    private static final Map<String, Double> MULTIPLES =
            Map.of("K", 1e3, "k", 1e3, "M", 1e6, "Mil", 1e6, "B", 1e9, "G", 1e9, "Bil", 1e9, "T", 1e12, "Tri", 1e12);
    private static final Map<String, Double> TIMES = Map.ofEntries(
            Map.entry("ns", 1e-9),
            Map.entry("us", 1e-6),
            Map.entry("\u00b5s", 1e-6),
            Map.entry("\u03bcs", 1e-6),
            Map.entry("ms", 1e-3),
            Map.entry("s", 1.0),
            Map.entry("min", 60.0),
            Map.entry("mins", 60.0),
            Map.entry("hour", 3600.0),
            Map.entry("hours", 3600.0),
            Map.entry("day", 86_400.0),
            Map.entry("days", 86_400.0));

    private final Map<String, Unit> known = new HashMap<>();
    private @Nullable Base base;
    private String firstUnit = "";

    /** The cell's value from 0, unless it is empty. */
    OptionalDouble amount(CsvCell cell) {
        if (NO_VALUE.contains(cell.text().orElse(""))) {
            return OptionalDouble.empty();
        }
        String name = cell.unit();
        Unit unit = name.isEmpty() ? new Unit(1, Base.COUNT) : known.computeIfAbsent(name, unused -> unit(cell));
        OptionalDouble number = CsvFile.amount(cell.withoutUnit());
        // Zero is the same in every unit, and Grafana sometimes writes it without one.
        if (number.orElse(0) == 0) {
            return number;
        }
        if (base == null) {
            base = unit.base();
            firstUnit = name;
        } else if (base != unit.base()
                && !(base.reading.isEmpty() && unit.base().reading.isEmpty())) {
            throw cell.problem("does not go with the earlier values, which "
                    + (firstUnit.isEmpty() ? "have no unit" : "are in " + firstUnit) + "; keep one series in a column");
        }
        return OptionalDouble.of(number.getAsDouble() * unit.factor());
    }

    /** How the values were taken, if the panel's raw numbers may have been in another unit. */
    Optional<String> conversion() {
        return base == null || base.reading.isEmpty()
                ? Optional.empty()
                : Optional.of("its values, such as those in " + firstUnit + ", are read " + base.reading);
    }

    private static Unit unit(CsvCell cell) {
        String name = cell.unit();
        Matcher bytes = BYTES.matcher(name);
        if (bytes.matches()) {
            int power = bytes.group(1) == null ? 0 : 1 + Math.max(0, "KMGTP".indexOf(bytes.group(1)));
            return new Unit(
                    Math.pow(bytes.group(2) == null ? 1000 : 1024, power),
                    bytes.group(3) == null ? Base.BYTES : Base.BYTES_PER_SECOND);
        }
        Matcher rate = RATE.matcher(name);
        if (rate.matches()) {
            double multiple = rate.group(1) == null ? 1 : MULTIPLES.getOrDefault(rate.group(1), 1.0);
            boolean perMinute = rate.group(3) != null
                    || (rate.group(2) != null && rate.group(2).startsWith("m"));
            return perMinute ? new Unit(multiple / 60, Base.PER_MINUTE) : new Unit(multiple, Base.PER_SECOND);
        }
        if (name.equals("%")) {
            return new Unit(0.01, Base.SHARE);
        }
        return Optional.ofNullable(MULTIPLES.get(name))
                .map(factor -> new Unit(factor, Base.COUNT))
                .or(() -> Optional.ofNullable(TIMES.get(name)).map(factor -> new Unit(factor, Base.SECONDS)))
                .orElseThrow(() -> cell.problem(
                        "is not a number in a known unit; write it like 1234.5, or export from Grafana with"
                                + " \"Formatted data\" off"));
    }
}
