package dev.bellows.simulator.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads flag values by the rules of Go's flag package, and refuses values that make no sense for the flag. */
final class FlagSyntax {
    private static final Pattern RANGE = Pattern.compile("(?:(.+):)?(\\d{1,18}):(\\d{1,18})");

    private FlagSyntax() {}

    static boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "1" -> true;
            case "false", "f", "0" -> false;
            default -> throw new IllegalArgumentException("expected true or false, got \"" + text + "\"");
        };
    }

    static int integer(String text, int least) {
        int value;
        try {
            value = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected a whole number, got \"" + text + "\"", e);
        }
        if (value < least) {
            throw new IllegalArgumentException("must be at least " + least + ", got " + text);
        }
        return value;
    }

    static double number(String text, int most) {
        double value;
        try {
            value = new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected a number from 0 to " + most + ", got \"" + text + "\"", e);
        }
        if (value < 0 || value > most) {
            throw new IllegalArgumentException("must be from 0 to " + most + ", got " + text);
        }
        return value;
    }

    static Duration wholeSeconds(String text) {
        Duration value = Durations.parse(text);
        if (value.isZero() || value.toNanosPart() != 0) {
            throw new IllegalArgumentException("must be a whole number of seconds, at least 1s, got " + text);
        }
        return value;
    }

    static Limit limit(String text, boolean typed) {
        Matcher parts = RANGE.matcher(text);
        if (!parts.matches() || typed != (parts.group(1) != null)) {
            throw new IllegalArgumentException("expected " + (typed ? "TYPE:" : "") + "MIN:MAX, got \"" + text + "\"");
        }
        return new Limit(typed ? parts.group(1) : "", Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)));
    }

    static List<String> commaSeparated(String text) {
        List<String> names =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        if (names.contains("")) {
            throw new IllegalArgumentException("expected names separated by commas, got \"" + text + "\"");
        }
        return names;
    }
}
