package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers prices and shapes from all files, in any order, and joins them by the name of the type. */
final class AwsPricesAndShapes {
    static final String NO_SPOT_PRICE = "no spot price offered";
    static final Comparator<String> DOLLARS_FIRST = Comparator.comparing((String code) -> !code.equals("USD"))
            .thenComparing(String::isEmpty)
            .thenComparing(Comparator.naturalOrder());

    private static final String REPEATED = "repeats or predates a record that was kept";

    /** The prices of one type in one region, or in the group of a Local Zone. */
    private static final class Prices {
        @Nullable
        HourlyPrice onDemand;

        @Nullable
        HourlyPrice regionSpot;

        final SortedMap<String, HourlyPrice> zoneSpots = new TreeMap<>();

        Stream<HourlyPrice> all() {
            return Stream.concat(Stream.of(onDemand, regionSpot).filter(Objects::nonNull), zoneSpots.values().stream());
        }
    }

    private final ImportLog log;
    private final AwsShapes shapes = new AwsShapes();
    private final SortedMap<String, SortedMap<String, Prices>> byRegion = new TreeMap<>();
    private final SortedSet<String> inOtherCurrency = new TreeSet<>();

    AwsPricesAndShapes(ImportLog log) {
        this.log = log;
    }

    /** A product of a price list, with its on-demand price if it has one. */
    void addProduct(Product product, Optional<HourlyPrice> price) {
        shapes.addListed(product.shape());
        Prices prices = prices(product.shape().name(), product.region());
        price.ifPresentOrElse(
                hourly -> prices.onDemand = merge(prices.onDemand, hourly, "on-demand price"),
                () -> log.drop("no hourly on-demand price above 0"));
    }

    void addRegionSpotPrice(String type, String region, HourlyPrice price) {
        Prices prices = prices(type, region);
        prices.regionSpot = merge(prices.regionSpot, price, "spot price of a region");
    }

    void addZoneSpotPrice(String type, String region, String zone, HourlyPrice price) {
        prices(type, region).zoneSpots.compute(zone, (name, known) -> merge(known, price, "spot price of a zone"));
    }

    void addInstanceType(MachineType shape) {
        count(shapes.addDescribed(shape), "machine shape");
    }

    /** The rows, by region and name. */
    Catalog join() {
        placeUnpriced();
        List<MachineType> rows = new ArrayList<>();
        SortedSet<String> conflicting = new TreeSet<>();
        byRegion.forEach((region, types) -> {
            // A Local Zone is billed in the currency of its region.
            String parent = AwsRegions.parent(region).orElse(region);
            String currency =
                    currency(parent, byRegion.getOrDefault(parent, types).values());
            types.forEach((name, prices) -> {
                rows.addAll(rows(name, region, prices, currency));
                if (prices.all().anyMatch(HourlyPrice::conflicting)) {
                    conflicting.add(name + " in " + region);
                }
            });
        });
        if (!conflicting.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_DISAGREE,
                    "different prices of the same date were given for " + ImportLog.abbreviate(conflicting)
                            + "; the lowest is kept");
        }
        if (!inOtherCurrency.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_LEFT_OUT,
                    "a region has one currency, so prices in another are left out for "
                            + ImportLog.abbreviate(inOtherCurrency));
        }
        return Catalog.of(rows, List.of());
    }

    /** A described type that no region prices gets a row in the only region, else one that names no region. */
    private void placeUnpriced() {
        SortedSet<String> regions = new TreeSet<>(log.regions().isEmpty() ? byRegion.keySet() : log.regions());
        regions.removeIf(AwsRegions::isLocalZone);
        Set<String> unpriced = new HashSet<>(shapes.describedNames());
        byRegion.values().forEach(types -> types.keySet().forEach(unpriced::remove));
        unpriced.forEach(name -> prices(name, regions.size() == 1 ? regions.first() : ""));
    }

    /** The row of the region or Local Zone, unless its zones hold all its prices, and one for the spot price of each zone. */
    private List<MachineType> rows(String name, String region, Prices prices, String currency) {
        Predicate<HourlyPrice> usable =
                hourly -> hourly.currency().isEmpty() || hourly.currency().equals(currency);
        if (!prices.all().allMatch(usable)) {
            inOtherCurrency.add(name + " in " + region);
        }
        Optional<HourlyPrice> onDemand = Optional.ofNullable(prices.onDemand).filter(usable);
        // The website's figure for a region is undated, and loses to the history.
        Optional<HourlyPrice> spot =
                Optional.ofNullable(prices.regionSpot).filter(usable).filter(price -> prices.zoneSpots.isEmpty());
        String parent = AwsRegions.parent(region).orElse(region);
        MachineType.Builder row = shapes.of(name).region(parent);
        if (AwsRegions.isLocalZone(region)) {
            row.zone(region);
        }
        onDemand.ifPresent(hourly -> row.onDemandHourly(hourly.amount()).currency(currency));
        spot.ifPresent(hourly -> row.spotHourly(hourly.amount()).currency(currency));
        onDemand.or(() -> spot).flatMap(AwsPricesAndShapes::day).ifPresent(row::asOf);
        List<MachineType> rows = new ArrayList<>();
        if (onDemand.isPresent() || prices.zoneSpots.isEmpty()) {
            rows.add(row.build());
        }
        // The history lists changes, so an older price still held at the time of the newest.
        Optional<String> spotDay =
                prices.zoneSpots.values().stream().reduce(HourlyPrice::or).flatMap(AwsPricesAndShapes::day);
        prices.zoneSpots.forEach((zone, hourly) -> {
            MachineType.Builder inZone = shapes.of(name)
                    .region(parent)
                    .zone(zone)
                    .spotHourly(hourly.amount())
                    .currency(currency);
            spotDay.ifPresent(inZone::asOf);
            rows.add(inZone.build());
        });
        return rows;
    }

    private static Optional<String> day(HourlyPrice price) {
        return price.time()
                .map(time -> LocalDate.ofInstant(time, ZoneOffset.UTC).toString());
    }

    /** Spot history names no currency: it is that of the region's price list, or else the one that the region bills in. */
    private static String currency(String region, Collection<Prices> types) {
        Function<Function<Prices, @Nullable HourlyPrice>, Optional<String>> stated = kind -> types.stream()
                .flatMap(prices -> Stream.ofNullable(kind.apply(prices)))
                .map(HourlyPrice::currency)
                .filter(code -> !code.isEmpty())
                .min(DOLLARS_FIRST);
        return stated.apply(prices -> prices.onDemand)
                .or(() -> stated.apply(prices -> prices.regionSpot))
                .orElse(region.startsWith("cn-") ? "CNY" : region.startsWith("eusc-") ? "EUR" : "USD");
    }

    private HourlyPrice merge(@Nullable HourlyPrice known, HourlyPrice price, String what) {
        count(known == null, what);
        return known == null ? price : known.or(price);
    }

    private void count(boolean first, String what) {
        if (first) {
            log.keep(what);
        } else {
            log.drop(REPEATED);
        }
    }

    private Prices prices(String type, String region) {
        return byRegion.computeIfAbsent(region, name -> new TreeMap<>()).computeIfAbsent(type, name -> new Prices());
    }
}
