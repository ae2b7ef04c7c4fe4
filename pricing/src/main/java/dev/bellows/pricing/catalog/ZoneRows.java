package dev.bellows.pricing.catalog;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;

/** Makes one row without a zone of the rows that a type has for a region and for its zones. */
final class ZoneRows {
    private record DatedPrice(double amount, Optional<String> date) {}

    private ZoneRows() {}

    /** Each price is the zone's own, else that of its Local Zone as a whole, else the region's if it is no Local Zone. */
    static List<MachineType> inZone(List<MachineType> rows, String zone) {
        Optional<String> localZone = ZoneNames.localZoneOf(zone);
        Predicate<MachineType> own = row -> isIn(row, zone);
        if (localZone.isEmpty()) {
            return merge(rows, List.of(own, row -> row.zone().isEmpty()));
        }
        return merge(
                rows,
                List.of(
                        own,
                        row -> isIn(row, localZone.get()),
                        // Asked for as a whole, it has the mean of its zones.
                        row -> zone.equalsIgnoreCase(localZone.get())
                                && row.zone().flatMap(ZoneNames::localZoneOf).equals(localZone),
                        row -> row.zone().isEmpty()
                                && row.region()
                                        .map(region ->
                                                ZoneNames.localZoneOf(region).equals(localZone))
                                        .orElse(true)));
    }

    /** Each price is the region's, else the mean of those of its zones, Local Zones aside. */
    static List<MachineType> acrossZones(List<MachineType> rows) {
        return merge(
                rows,
                List.of(
                        row -> row.zone().isEmpty(),
                        row -> row.zone().filter(ZoneNames::isLocal).isEmpty()
                                || row.region().flatMap(ZoneNames::localZoneOf).isPresent()));
    }

    /** Azure calls a zone 1, where its nodes say eastus-1. */
    private static boolean isIn(MachineType row, String zone) {
        String stated = row.zone().orElse("");
        return !stated.isEmpty()
                && (stated.equalsIgnoreCase(zone)
                        || (stated.length() == 1
                                && zone.equalsIgnoreCase(row.region().orElse("") + "-" + stated)));
    }

    /** Each price comes from the first of the {@code sources} whose rows state it. */
    private static List<MachineType> merge(List<MachineType> rows, List<Predicate<MachineType>> sources) {
        Map<String, List<MachineType>> byName = new LinkedHashMap<>();
        for (MachineType row : rows) {
            byName.computeIfAbsent(row.name(), name -> new ArrayList<>(1)).add(row);
        }
        List<MachineType> merged = new ArrayList<>();
        for (List<MachineType> named : byName.values()) {
            Map<String, List<MachineType>> byRegion = new LinkedHashMap<>();
            for (MachineType row : named) {
                byRegion.computeIfAbsent(RowIndex.regionOf(row), region -> new ArrayList<>())
                        .add(row);
            }
            // A row for every region also holds in one where only zones have rows.
            List<MachineType> everywhere = byRegion.getOrDefault("", List.of());
            byRegion.forEach((region, regional) -> {
                if (!region.isEmpty()
                        && regional.stream().allMatch(row -> row.zone().isPresent())) {
                    regional.addAll(everywhere);
                }
                if (!region.isEmpty() || byRegion.size() == 1) {
                    merged.add(mergeOneType(regional, sources));
                }
            });
        }
        return merged;
    }

    private static MachineType mergeOneType(List<MachineType> rows, List<Predicate<MachineType>> sources) {
        MachineType first = rows.get(0);
        if (rows.size() == 1 && first.zone().isEmpty() && sources.stream().anyMatch(source -> source.test(first))) {
            return first;
        }
        MachineType shape = first.shape();
        Optional<String> currency = Optional.empty();
        for (MachineType row : rows) {
            // The region's own row knows the shape best.
            shape = row.zone().isEmpty() ? row.shape().withShapeOf(shape) : shape.withShapeOf(row);
            currency = currency.or(row::currency);
        }
        MachineType.Builder type = shape.toBuilder();
        first.region().ifPresent(type::region);
        currency.ifPresent(type::currency);
        Optional<DatedPrice> onDemand = price(rows, sources, MachineType::onDemandHourly, MachineType::asOf);
        Optional<DatedPrice> spot = price(rows, sources, MachineType::spotHourly, row -> row.dateOf(true));
        Optional<DatedPrice> windows = price(
                rows,
                sources,
                MachineType::windowsHourly,
                row -> row.windowsAsOf().or(row::asOf));
        Optional<String> asOf = onDemand.or(() -> spot).or(() -> windows).flatMap(DatedPrice::date);
        asOf.ifPresent(type::asOf);
        onDemand.ifPresent(price -> type.onDemandHourly(price.amount()));
        spot.ifPresent(price -> type.spotHourly(price.amount()));
        spot.flatMap(DatedPrice::date)
                .filter(date -> !asOf.equals(Optional.of(date)))
                .ifPresent(type::spotAsOf);
        windows.ifPresent(price -> type.windowsHourly(price.amount()));
        windows.flatMap(DatedPrice::date)
                .filter(date -> !asOf.equals(Optional.of(date)))
                .ifPresent(type::windowsAsOf);
        price(rows, sources, MachineType::monthlyCap, MachineType::asOf)
                .ifPresent(cap -> type.monthlyCap(cap.amount()));
        return type.build();
    }

    private static Optional<DatedPrice> price(
            List<MachineType> rows,
            List<Predicate<MachineType>> sources,
            Function<MachineType, OptionalDouble> hourly,
            Function<MachineType, Optional<String>> date) {
        for (Predicate<MachineType> source : sources) {
            // In decimals, so that the mean of 0.15 and 0.05 is 0.1 and that of equal prices is that price.
            BigDecimal sum = BigDecimal.ZERO;
            int count = 0;
            Optional<String> oldest = Optional.empty();
            for (MachineType row : rows) {
                if (hourly.apply(row).isPresent() && source.test(row)) {
                    sum = sum.add(BigDecimal.valueOf(hourly.apply(row).getAsDouble()));
                    count++;
                    Optional<String> dated = date.apply(row);
                    if (dated.isPresent() && (oldest.isEmpty() || dated.get().compareTo(oldest.get()) < 0)) {
                        oldest = dated;
                    }
                }
            }
            if (count > 0) {
                return Optional.of(new DatedPrice(
                        sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                                .doubleValue(),
                        oldest));
            }
        }
        return Optional.empty();
    }
}
