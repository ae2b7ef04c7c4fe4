package dev.bellows.pricing.importer.azure;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceDates;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks the pay-as-you-go Linux price and the spot price of each size from the items of the Retail Prices API. */
final class RetailPrices {
    /** {@code start} is {@link Instant#MIN} where the item has none. */
    private record Offer(String name, boolean spot, Instant start, BigDecimal hourly) {}

    /** Of two that start together the lower is taken, as whatever else shares a size's name adds a licence to it. */
    private static final Comparator<Offer> BEST_FIRST = Comparator.comparing(Offer::start)
            .reversed()
            .thenComparing(Offer::hourly)
            .thenComparing(Offer::name);

    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}");

    private static final List<String> IDENTITY =
            List.of("meterId", "skuId", "armRegionName", "armSkuName", "productName", "skuName", "effectiveStartDate");

    private final ImportLog log;
    private final SortedSet<VmSize> outOfForce = new TreeSet<>();
    private final Optional<LocalDate> asOf;
    private final SortedMap<VmSize, List<Offer>> offers = new TreeMap<>();
    private final Map<String, String> currencies = new HashMap<>();
    private final Map<String, Instant> newestStarts = new HashMap<>();
    private final SortedSet<String> conflicting = new TreeSet<>();

    RetailPrices(ImportLog log, Optional<LocalDate> asOf) {
        this.log = log;
        this.asOf = asOf;
    }

    /** Notes in {@code page} what tells one download from another. */
    void add(PriceRecord item, PageContents page) {
        if (!item.has("retailPrice")) {
            throw item.get("retailPrice").problem("is missing, so this is no item of the Retail Prices API");
        }
        Optional<String> reasonToSkip = reasonToSkip(item);
        if (reasonToSkip.isPresent()) {
            log.drop(reasonToSkip.get());
            return;
        }
        VmSize size = new VmSize(item.text("armRegionName"), item.text("armSkuName"));
        page.region(size.region());
        if (log.dropsRegion(size.region())) {
            return;
        }
        checkCurrency(item, size.region());
        Optional<Instant> start = item.get("effectiveStartDate").time();
        page.record(
                IDENTITY.stream().map(item::text).collect(Collectors.joining("|")),
                hourly(item).stripTrailingZeros().toPlainString());
        if (log.dropsOutOfForce(start, item.get("effectiveEndDate").time())) {
            outOfForce.add(size);
            return;
        }
        start.ifPresent(
                time -> newestStarts.merge(size.region(), time, BinaryOperator.maxBy(Comparator.naturalOrder())));
        offers.computeIfAbsent(size, key -> new ArrayList<>(2))
                .add(new Offer(
                        item.text("armSkuName"),
                        VmSize.normalize(item.required("skuName")).endsWith(" spot"),
                        start.orElse(Instant.MIN),
                        hourly(item)));
    }

    /** A page has no date of its own. A price that began years ago still held when the newest one began. */
    private Optional<String> day(String region) {
        return asOf.map(LocalDate::toString)
                .or(() -> Optional.ofNullable(newestStarts.get(region)).flatMap(PriceDates::of));
    }

    /** Why the item is not the hourly price of a Linux machine, if it is not. */
    private static Optional<String> reasonToSkip(PriceRecord item) {
        if (!item.text("serviceName").equalsIgnoreCase("Virtual Machines")) {
            return Optional.of("another service");
        }
        if (!item.text("unitOfMeasure").equalsIgnoreCase("1 Hour")) {
            return Optional.of("not priced by the hour");
        }
        // A reservation says "1 Hour" too, but holds the price of its whole term.
        if (!item.required("type").equalsIgnoreCase("Consumption")) {
            return Optional.of("reservation or dev/test price");
        }
        String product = VmSize.normalize(item.required("productName")).replace(" ", "");
        if (product.contains("windows")) {
            return Optional.of("Windows");
        }
        // These differ from the Linux item in nothing but the product's name, and have the Windows price.
        if (product.contains("cloudservices")) {
            return Optional.of("Cloud Services");
        }
        if (product.contains("dedicatedhost")) {
            return Optional.of("dedicated host");
        }
        if (VmSize.normalize(item.text("skuName")).contains("low priority")) {
            return Optional.of("Low Priority (Batch)");
        }
        if (!VmSize.NAME.matcher(item.text("armSkuName")).matches()) {
            return Optional.of("not a machine size");
        }
        if (item.text("armRegionName").isEmpty()) {
            return Optional.of("no region");
        }
        return hourly(item).signum() == 0 ? Optional.of("priced at 0") : Optional.empty();
    }

    private static BigDecimal hourly(PriceRecord item) {
        return item.get("retailPrice").number().orElse(BigDecimal.ZERO);
    }

    private void checkCurrency(PriceRecord item, String region) {
        String currency = item.required("currencyCode").toUpperCase(Locale.ROOT);
        if (!CURRENCY.matcher(currency).matches()) {
            throw item.get("currencyCode").unexpected("a code such as USD");
        }
        String earlier = currencies.putIfAbsent(region, currency);
        if (earlier != null && !earlier.equals(currency)) {
            throw item.get("currencyCode")
                    .problem("is " + currency + ", but other prices of " + region + " are in " + earlier
                            + "; download all pages of a region in one currency");
        }
    }

    /** The sizes that have a price, without their shapes. */
    SortedMap<VmSize, MachineType> finish() {
        SortedMap<VmSize, MachineType> rows = new TreeMap<>();
        offers.forEach((size, all) -> {
            all.sort(BEST_FIRST);
            MachineType.Builder row = MachineType.builder(all.get(0).name());
            choose(all, false).ifPresent(row::onDemandHourly);
            choose(all, true).ifPresent(row::spotHourly);
            Optional.ofNullable(currencies.get(size.region())).ifPresent(row::currency);
            day(size.region()).ifPresent(row::asOf);
            rows.put(size, row.build());
        });
        outOfForce.removeAll(offers.keySet());
        if (!outOfForce.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_LEFT_OUT,
                    "no price is in force on " + log.day().orElseThrow() + " for "
                            + ImportLog.abbreviate(outOfForce.stream()
                                    .map(VmSize::name)
                                    .distinct()
                                    .toList()) + "; download the prices again, or give their day with --as-of");
        }
        if (!conflicting.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_DISAGREE,
                    "two prices start on the same date for " + ImportLog.abbreviate(conflicting)
                            + "; the lower is taken");
        }
        return rows;
    }

    private OptionalDouble choose(List<Offer> bestFirst, boolean spot) {
        List<Offer> candidates =
                bestFirst.stream().filter(offer -> offer.spot() == spot).toList();
        if (candidates.isEmpty()) {
            return OptionalDouble.empty();
        }
        Offer best = candidates.get(0);
        log.keep(spot ? "spot price" : "on-demand price");
        for (Offer other : candidates.subList(1, candidates.size())) {
            if (other.start().isBefore(best.start())) {
                log.drop("replaced by a later price");
            } else if (other.hourly().compareTo(best.hourly()) == 0) {
                log.drop("repeated price");
            } else {
                log.drop("higher of two prices");
                conflicting.add(best.name());
            }
        }
        return OptionalDouble.of(best.hourly().doubleValue());
    }
}
