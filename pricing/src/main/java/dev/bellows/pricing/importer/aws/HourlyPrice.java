package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.importer.download.PriceRecord;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An hourly price.
 *
 * @param currency empty if the file does not say
 * @param time when it was published or came into force
 * @param effectiveDay since when its term holds, in days from 1970; 0 if the file does not say
 * @param conflicting whether a higher price of the same time was seen
 */
record HourlyPrice(double amount, String currency, Optional<Instant> time, int effectiveDay, boolean conflicting) {
    private static final Comparator<HourlyPrice> PREFERRED = Comparator.comparing(
                    HourlyPrice::currency, AwsPricesAndShapes.DOLLARS_FIRST)
            .thenComparingDouble(HourlyPrice::amount);

    private static final Pattern CODE = Pattern.compile("([A-Za-z]{3})?");

    /** In a currency that the file does not name. */
    static Optional<HourlyPrice> of(PriceRecord amount) {
        return of(amount, amount.withText(""));
    }

    /** Empty for 0, which AWS writes where the machine is paid for in another way. */
    static Optional<HourlyPrice> of(PriceRecord amount, PriceRecord currency) {
        if (!CODE.matcher(currency.text()).matches()) {
            throw currency.unexpected("a currency code such as USD");
        }
        // Interned, as an offer whose terms come first has a million prices waiting.
        String code = currency.text().toUpperCase(Locale.ROOT);
        return amount.positive()
                .map(number -> new HourlyPrice(number.doubleValue(), code.intern(), Optional.empty(), 0, false));
    }

    /** The price in a map from currency to amount. */
    static Optional<HourlyPrice> among(List<PriceRecord> amounts) {
        return amounts.stream()
                .flatMap(amount -> of(amount, amount.withText(amount.name())).stream())
                .min(PREFERRED);
    }

    HourlyPrice at(Optional<Instant> when) {
        return new HourlyPrice(amount, currency, when, effectiveDay, conflicting);
    }

    HourlyPrice effectiveFrom(Optional<Instant> start) {
        int day = start.map(when -> (int) ChronoUnit.DAYS.between(Instant.EPOCH, when))
                .orElse(0);
        return new HourlyPrice(amount, currency, time, day, conflicting);
    }

    /** The newer, and of two as new the lower. The outcome of many does not depend on their order. */
    HourlyPrice or(HourlyPrice other) {
        int age = time.orElse(Instant.MIN).compareTo(other.time.orElse(Instant.MIN));
        if (age == 0) {
            age = Integer.compare(effectiveDay, other.effectiveDay);
        }
        if (age != 0) {
            return age > 0 ? this : other;
        }
        HourlyPrice lower = PREFERRED.compare(this, other) <= 0 ? this : other;
        boolean differ = conflicting || other.conflicting || amount != other.amount;
        return new HourlyPrice(lower.amount, lower.currency, time, effectiveDay, differ);
    }
}
