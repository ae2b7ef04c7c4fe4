package dev.bellows.expanders;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.Function;

/**
 * A setting of one expander, which a Scenario gives as {@code expanderOptions.<expander>.<name>}. List it in {@link
 * ExpanderProvider#options()}, and read it with {@link ExpanderSettings#get}.
 *
 * @param expander the provider's name
 * @param parser reads the stated text, or throws an {@link IllegalArgumentException} that says what it must be
 * @param <T> the type of its value
 */
public record ExpanderOption<T>(String expander, String name, T defaultValue, Function<String, T> parser) {
    /** A finite number from {@code min} to {@code max}, both included; {@code max} may be infinite. */
    public static ExpanderOption<Double> number(
            String expander, String name, double defaultValue, double min, double max) {
        String range = (Double.isFinite(min) ? " from " + plain(min) : "")
                + (Double.isFinite(max) ? (Double.isFinite(min) ? " to " : " up to ") + plain(max) : "");
        return new ExpanderOption<>(expander, name, defaultValue, text -> {
            double value = decimal(text);
            if (!Double.isFinite(value) || value < min || value > max) {
                throw new IllegalArgumentException("must be a number" + range + ", got \"" + text + "\"");
            }
            return value;
        });
    }

    /** {@code true} or {@code false}. */
    public static ExpanderOption<Boolean> flag(String expander, String name, boolean defaultValue) {
        return new ExpanderOption<>(expander, name, defaultValue, text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("must be true or false, got \"" + text + "\"");
        });
    }

    /** Unlike {@link Double#parseDouble}, it does not take {@code 1d} for 1. */
    private static double decimal(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
