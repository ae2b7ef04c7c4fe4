package dev.bellows.pricing.importer.gcp;

import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Takes the rates of machines' parts from the SKUs of the Cloud Billing Catalog. */
final class Skus {
    private static final int NANO_PLACES = 9;
    private static final BigDecimal GB_PER_GIB = new BigDecimal("1.073741824");
    private static final BigDecimal HOURS_PER_MONTH = BigDecimal.valueOf(730);

    /** The Catalog has kept some superseded SKUs beside their successors, which cost more. */
    private static final Comparator<MeterRate> BEST_FIRST = Comparator.comparing((MeterRate rate) -> start(rate))
            .thenComparing(MeterRate::hourly)
            .reversed();

    private record Key(BillingMeter meter, boolean spot) {}

    private final ImportLog log;
    private final Set<String> owners = new HashSet<>();
    private final SortedMap<String, Map<Key, List<MeterRate>>> byRegion = new TreeMap<>();

    Skus(ImportLog log) {
        this.log = log;
    }

    void add(PriceRecord sku) {
        String description = sku.required("description");
        String usage = sku.get("category").required("usageType");
        boolean preemptible = usage.equalsIgnoreCase("Preemptible");
        if ((!preemptible && !usage.equalsIgnoreCase("OnDemand")) || SkuDescriptions.isSpecial(description)) {
            log.drop("commitment, reservation or sole tenancy");
            return;
        }
        Optional<BillingMeter> meter = SkuDescriptions.meter(description);
        if (meter.isEmpty()) {
            boolean gpu = sku.get("category").text("resourceGroup").equalsIgnoreCase("GPU");
            log.drop(gpu ? "GPU of an unknown model" : "not a part of a machine");
            return;
        }
        owners.add(meter.get().owner());
        List<String> regions = sku.get("serviceRegions").children().stream()
                .map(region -> region.text().toLowerCase(Locale.ROOT))
                .filter(region -> !region.isEmpty() && !region.equals("global"))
                .distinct()
                .filter(log::wants)
                .toList();
        if (regions.isEmpty()) {
            log.drop(log.regions().isEmpty() ? "no region" : "another region");
            return;
        }
        Key key = new Key(meter.get(), preemptible || SkuDescriptions.isSpot(description));
        rate(sku, key.meter().unit()).ifPresent(rate -> {
            log.keep(key.spot() ? "spot rate" : "on-demand rate");
            for (String region : regions) {
                byRegion.computeIfAbsent(region, name -> new LinkedHashMap<>())
                        .computeIfAbsent(key, same -> new ArrayList<>(1))
                        .add(rate);
            }
        });
    }

    /** The owners of the meters that have a SKU in any region, wanted or not. */
    Set<String> owners() {
        return owners;
    }

    /** Notes what tells one download from another. The Catalog stamps all SKUs with the time of its last update. */
    static void describe(PriceRecord sku, PageContents page) {
        List<PriceRecord> timeline = sku.get("pricingInfo").children();
        List<String> amounts = timeline.stream()
                .flatMap(entry -> entry.get("pricingExpression").get("tieredRates").children().stream())
                .map(tier -> tier.get("unitPrice"))
                .map(money -> money.text("units") + "." + money.text("nanos"))
                .toList();
        if (!sku.text("skuId").isEmpty()) {
            page.record(sku.text("skuId"), amounts.toString());
        }
        timeline.forEach(entry -> page.edition(entry.text("effectiveTime").split("T", 2)[0]));
    }

    /** Counts the SKU as dropped if it has no usable rate. */
    private Optional<MeterRate> rate(PriceRecord sku, BillingMeter.Unit unit) {
        List<PriceRecord> timeline = sku.get("pricingInfo").children();
        if (timeline.isEmpty()) {
            return dropped("no price");
        }
        Optional<PriceRecord> inForce = timeline.stream()
                .filter(entry -> !log.startsLater(entry.get("effectiveTime").time()))
                .reduce((earlier, later) -> start(later).isBefore(start(earlier)) ? earlier : later);
        if (inForce.isEmpty()) {
            return dropped("not yet in force");
        }
        PriceRecord latest = inForce.get();
        PriceRecord expression = latest.get("pricingExpression");
        // A free allowance is a first tier at 0.
        Optional<PriceRecord> price = expression.get("tieredRates").children().stream()
                .map(tier -> tier.get("unitPrice"))
                .filter(money -> amount(money).signum() > 0)
                .findFirst();
        if (price.isEmpty()) {
            return dropped("no price");
        }
        String usageUnit = expression.required("usageUnit");
        Optional<BigDecimal> factor = perUnitHour(usageUnit, unit);
        if (factor.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_LEFT_OUT,
                    "SKUs that are priced per " + usageUnit + " were left out, as that unit does not suit them");
            return dropped("unknown unit");
        }
        Optional<Instant> since = latest.get("effectiveTime").time();
        return inUsd(price.get(), latest).map(usd -> new MeterRate(usd.multiply(factor.get()), since));
    }

    /** Client libraries leave out a field that is zero. */
    private static BigDecimal amount(PriceRecord money) {
        BigDecimal nanos = money.get("nanos").number().orElse(BigDecimal.ZERO);
        return money.get("units").number().orElse(BigDecimal.ZERO).add(nanos.movePointLeft(NANO_PLACES));
    }

    /** What a price in that usage unit is multiplied by to be hourly, and per GiB if it is of bytes. */
    private static Optional<BigDecimal> perUnitHour(String usageUnit, BillingMeter.Unit unit) {
        if (unit != BillingMeter.Unit.MEMORY_GIB && unit != BillingMeter.Unit.LOCAL_SSD_GIB) {
            return usageUnit.equals("h") ? Optional.of(BigDecimal.ONE) : Optional.empty();
        }
        return switch (usageUnit) {
            case "GiBy.h" -> Optional.of(BigDecimal.ONE);
            case "GBy.h" -> Optional.of(GB_PER_GIB);
            case "GiBy.mo" -> Optional.of(BigDecimal.ONE.divide(HOURS_PER_MONTH, MathContext.DECIMAL128));
            case "GBy.mo" -> Optional.of(GB_PER_GIB.divide(HOURS_PER_MONTH, MathContext.DECIMAL128));
            default -> Optional.empty();
        };
    }

    private Optional<BigDecimal> inUsd(PriceRecord money, PriceRecord pricing) {
        String currency = money.required("currencyCode").toUpperCase(Locale.ROOT);
        if (currency.equals("USD")) {
            return Optional.of(amount(money));
        }
        BigDecimal perUsd = pricing.get("currencyConversionRate").number().orElse(BigDecimal.ZERO);
        if (perUsd.signum() == 0) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_LEFT_OUT,
                    "SKUs in " + currency + " without a currencyConversionRate were left out; download them in USD");
            return dropped("no conversion rate");
        }
        log.warn(
                ImportWarning.IMPORT_CURRENCY_CONVERTED,
                "prices in " + currency + " were converted to USD by their currencyConversionRate");
        // The USD price that it was made from is in whole nanos.
        BigDecimal usd = amount(money).divide(perUsd, NANO_PLACES, RoundingMode.HALF_EVEN);
        return usd.signum() > 0 ? Optional.of(usd) : dropped("no price");
    }

    private <T> Optional<T> dropped(String why) {
        log.drop(why);
        return Optional.empty();
    }

    private static Instant start(PriceRecord pricing) {
        return pricing.get("effectiveTime").time().orElse(Instant.MIN);
    }

    private static Instant start(MeterRate rate) {
        return rate.since().orElse(Instant.MIN);
    }

    /** The rates of each region, in the order of the regions' names. */
    List<RegionRates> finish() {
        List<RegionRates> regionRates = new ArrayList<>();
        SortedSet<String> conflicting = new TreeSet<>();
        byRegion.forEach((region, all) -> {
            SortedMap<BillingMeter, MeterRate> onDemand = new TreeMap<>();
            SortedMap<BillingMeter, MeterRate> spot = new TreeMap<>();
            all.forEach((key, candidates) -> {
                candidates.sort(BEST_FIRST);
                MeterRate best = candidates.get(0);
                (key.spot() ? spot : onDemand).put(key.meter(), best);
                if (candidates.stream().anyMatch(other -> other.hourly().compareTo(best.hourly()) != 0)) {
                    conflicting.add(key.meter().owner() + " in " + region);
                }
            });
            regionRates.add(new RegionRates(region, onDemand, spot));
        });
        if (!conflicting.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_DISAGREE,
                    "SKUs disagree on a rate of " + ImportLog.abbreviate(conflicting)
                            + "; the later is taken, or the higher if they start together");
        }
        return regionRates;
    }
}
