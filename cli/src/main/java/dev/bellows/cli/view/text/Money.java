package dev.bellows.cli.view.text;

import dev.bellows.simulator.model.CappedHours;
import java.util.List;
import java.util.OptionalDouble;

/** Amounts per hour and per month. They carry no sign of a currency, as the input names none. */
public final class Money {
    private Money() {}

    /** For a table: empty if unknown. */
    public static String hourly(OptionalDouble hourly) {
        return hourly.isPresent() ? Words.fixed(hourly.getAsDouble(), 4) : "";
    }

    /** For a table: a month of that hourly amount, empty if unknown. */
    public static String monthly(OptionalDouble hourly) {
        return ofMonth(monthOf(hourly));
    }

    /** Every hour of a month at that hourly amount. */
    public static OptionalDouble monthOf(OptionalDouble hourly) {
        return hourly.stream().map(cost -> cost * CappedHours.HOURS_PER_MONTH).findFirst();
    }

    /** The hours that a month of some nodes is billed for, in the mean: 730, less what monthly caps take off. */
    public static double hoursBilled(OptionalDouble hourly, OptionalDouble monthly) {
        return hourly.orElse(0) > 0 && monthly.isPresent()
                ? monthly.getAsDouble() / hourly.getAsDouble()
                : CappedHours.HOURS_PER_MONTH;
    }

    /** For a table: an amount that is a month's already, empty if unknown. */
    public static String ofMonth(OptionalDouble monthly) {
        return monthly.isPresent() ? Words.fixed(monthly.getAsDouble(), 2) : "";
    }

    /** As {@link #phrase(double)}, where the month's amount is known by itself. */
    public static String phrase(double hourly, OptionalDouble monthly) {
        return perHour(hourly) + " (" + ofMonth(monthly) + " a month)";
    }

    /** Absent if any part is. */
    public static OptionalDouble sum(List<OptionalDouble> parts) {
        return parts.stream().allMatch(OptionalDouble::isPresent)
                ? OptionalDouble.of(
                        parts.stream().mapToDouble(OptionalDouble::getAsDouble).sum())
                : OptionalDouble.empty();
    }

    /** Such as "0.402 an hour (293.46 a month)". */
    public static String phrase(double hourly) {
        return phrase(hourly, monthOf(OptionalDouble.of(hourly)));
    }

    /** Such as "0.402 an hour". */
    public static String perHour(double hourly) {
        return amount(hourly) + " an hour";
    }

    /** An hourly amount as a sentence has it. */
    public static String amount(double hourly) {
        String exact = Words.upTo(hourly, 4);
        String cents = Words.fixed(hourly, 2);
        return hourly >= 100 || exact.length() < cents.length() ? cents : exact;
    }
}
