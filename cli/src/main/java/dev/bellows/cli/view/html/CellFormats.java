package dev.bellows.cli.view.html;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.pricing.PriceBasis;
import java.util.OptionalDouble;

/** Figures in words, as the report's headlines and charts have them. */
public final class CellFormats {
    public static final String UNKNOWN = "unknown";
    public static final String NO_GROUP = "(no node group)";

    private CellFormats() {}

    public static String money(double amount) {
        return AmountFormats.money(Math.abs(amount)).apply(amount);
    }

    public static String money(OptionalDouble amount) {
        return amount.isPresent() ? money(amount.getAsDouble()) : UNKNOWN;
    }

    /** Such as " (USD)", to follow a label; empty if the prices name no currency. */
    public static String currency(PriceBasis prices) {
        return prices.currency().map(currency -> " (" + currency + ")").orElse("");
    }

    /** Such as "3,074.76 USD a month". */
    public static String aMonth(OptionalDouble monthly, PriceBasis prices) {
        return Money.ofMonth(monthly)
                + prices.currency().map(currency -> " " + currency).orElse("") + " a month";
    }

    /** A month's cost, with the hour's below it. */
    public static Panel.Figure monthly(
            String label, OptionalDouble hourly, OptionalDouble monthly, PriceBasis prices, Style style) {
        return hourly.isPresent()
                ? new Panel.Figure(
                        label + currency(prices), Money.ofMonth(monthly), Money.perHour(hourly.getAsDouble()), style)
                : new Panel.Figure(label, UNKNOWN, "a price is missing", Style.FAINT);
    }

    public static long percent(double share) {
        return Math.round(100 * share);
    }
}
