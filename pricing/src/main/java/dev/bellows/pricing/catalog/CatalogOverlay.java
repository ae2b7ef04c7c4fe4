package dev.bellows.pricing.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lays one region's catalogue over another, cell by cell. An upper price for the whole region also replaces the lower
 * ones of its zones; an upper price for a zone replaces only that zone's.
 */
final class CatalogOverlay {
    private CatalogOverlay() {}

    static Catalog of(Catalog lower, Catalog upper) {
        Map<String, String> spellings = new HashMap<>();
        Map<List<String>, MachineType> types = new LinkedHashMap<>();
        for (MachineType type : lower.types()) {
            spellings.put(type.name(), type.name());
            spellings.putIfAbsent(type.name().toLowerCase(Locale.ROOT), type.name());
            types.put(key(type.name(), type), type);
        }
        Function<MachineType, String> lowerName = type -> spellings.getOrDefault(
                type.name(), spellings.getOrDefault(type.name().toLowerCase(Locale.ROOT), type.name()));
        Map<String, MachineType> regional = new HashMap<>();
        for (MachineType type : upper.types()) {
            if (type.zone().isEmpty()) {
                regional.put(lowerName.apply(type), type);
            }
        }
        types.replaceAll((key, type) -> isOrdinaryZone(type) && regional.containsKey(type.name())
                ? withoutPricesOf(regional.get(type.name()), type)
                : type);
        List<UnitRates> rates = rates(lower, upper);
        Catalog byParts = Catalog.of(List.of(), rates);
        for (MachineType type : upper.types()) {
            String name = lowerName.apply(type);
            Optional<MachineType> under = Optional.ofNullable(types.get(key(name, type)))
                    .or(() -> Optional.ofNullable(types.get(List.of(name, ""))).map(MachineType::shape))
                    .or(() -> type.zone().isPresent() ? Optional.empty() : byParts.find(name));
            types.put(
                    key(name, type),
                    under.map(row -> merged(row, type))
                            .filter(row -> !row.equals(type))
                            .orElse(type));
        }
        return Catalog.of(types.values(), rates);
    }

    /** A region's price does not hold in its Local Zones. */
    private static boolean isOrdinaryZone(MachineType type) {
        return type.zone().filter(zone -> ZoneNames.localZoneOf(zone).isEmpty()).isPresent();
    }

    private static List<String> key(String name, MachineType type) {
        return List.of(name, type.zone().orElse("").toLowerCase(Locale.ROOT));
    }

    private static MachineType withoutPricesOf(MachineType upper, MachineType row) {
        MachineType.Builder kept = shaped(row, row);
        row.asOf().ifPresent(kept::asOf);
        if (upper.onDemandHourly().isEmpty()) {
            row.onDemandHourly().ifPresent(kept::onDemandHourly);
            row.monthlyCap().ifPresent(kept::monthlyCap);
        }
        if (upper.spotHourly().isEmpty()) {
            row.spotHourly().ifPresent(kept::spotHourly);
            row.spotAsOf().ifPresent(kept::spotAsOf);
        }
        if (upper.windowsHourly().isEmpty()) {
            row.windowsHourly().ifPresent(kept::windowsHourly);
            row.windowsAsOf().ifPresent(kept::windowsAsOf);
        }
        return kept.build();
    }

    /** All but the prices and their dates. */
    private static MachineType.Builder shaped(MachineType lower, MachineType upper) {
        MachineType.Builder type = MachineType.builder(lower.name());
        upper.region().or(lower::region).ifPresent(type::region);
        upper.zone().ifPresent(type::zone);
        upper.currency().or(lower::currency).ifPresent(type::currency);
        latest(lower, upper, MachineType::cpu).ifPresent(type::cpu);
        latest(lower, upper, MachineType::memoryGiB).ifPresent(type::memoryGiB);
        (upper.gpus().isPresent() ? upper : lower).gpus().ifPresent(type::gpus);
        (upper.maxPods().isPresent() ? upper : lower).maxPods().ifPresent(type::maxPods);
        upper.gpuModel().or(lower::gpuModel).ifPresent(type::gpuModel);
        upper.arch().or(lower::arch).ifPresent(type::arch);
        return type;
    }

    private static MachineType merged(MachineType lower, MachineType upper) {
        MachineType.Builder type = shaped(lower, upper);
        MachineType onDemand =
                upper.onDemandHourly().isEmpty() && lower.onDemandHourly().isPresent() ? lower : upper;
        MachineType spot = upper.spotHourly().isEmpty() && lower.spotHourly().isPresent() ? lower : upper;
        MachineType windows =
                upper.windowsHourly().isEmpty() && lower.windowsHourly().isPresent() ? lower : upper;
        onDemand.onDemandHourly().ifPresent(type::onDemandHourly);
        onDemand.monthlyCap().ifPresent(type::monthlyCap);
        spot.spotHourly().ifPresent(type::spotHourly);
        windows.windowsHourly().ifPresent(type::windowsHourly);

        // The row's date stands in for those that a price lacks, so an undated price leaves the row without one.
        Optional<String> spotDate = spot.dateOf(true);
        Optional<String> windowsDate = windows.windowsAsOf().or(windows::asOf);
        boolean undated = (spot.spotHourly().isPresent() && spotDate.isEmpty())
                || (windows.windowsHourly().isPresent() && windowsDate.isEmpty());
        Optional<String> asOf = undated ? Optional.empty() : onDemand.asOf();
        asOf.ifPresent(type::asOf);
        (spot.spotHourly().isEmpty() || spotDate.equals(asOf) ? spot.spotAsOf() : spotDate).ifPresent(type::spotAsOf);
        (windows.windowsHourly().isEmpty() || windowsDate.equals(asOf) ? windows.windowsAsOf() : windowsDate)
                .ifPresent(type::windowsAsOf);
        return type.build();
    }

    private static List<UnitRates> rates(Catalog lower, Catalog upper) {
        Map<String, UnitRates> rates = new LinkedHashMap<>();
        lower.rates().forEach(row -> rates.put(row.name(), row));
        for (UnitRates row : upper.rates()) {
            String name = lower.findRates(row.name()).orElse(row).name();
            rates.merge(name, row, CatalogOverlay::merged);
        }
        return new ArrayList<>(rates.values());
    }

    /** Rates share one date, which is the older where both rows give some. */
    private static UnitRates merged(UnitRates lower, UnitRates upper) {
        UnitRates.Builder rates = UnitRates.builder(lower.name());
        upper.region().or(lower::region).ifPresent(rates::region);
        upper.currency().or(lower::currency).ifPresent(rates::currency);
        latest(lower, upper, UnitRates::onDemandPerCore).ifPresent(rates::onDemandPerCore);
        latest(lower, upper, UnitRates::onDemandPerGiB).ifPresent(rates::onDemandPerGiB);
        latest(lower, upper, UnitRates::onDemandPerGpu).ifPresent(rates::onDemandPerGpu);
        latest(lower, upper, UnitRates::spotPerCore).ifPresent(rates::spotPerCore);
        latest(lower, upper, UnitRates::spotPerGiB).ifPresent(rates::spotPerGiB);
        latest(lower, upper, UnitRates::spotPerGpu).ifPresent(rates::spotPerGpu);
        boolean mixed = Stream.<Function<UnitRates, OptionalDouble>>of(
                        UnitRates::onDemandPerCore,
                        UnitRates::onDemandPerGiB,
                        UnitRates::onDemandPerGpu,
                        UnitRates::spotPerCore,
                        UnitRates::spotPerGiB,
                        UnitRates::spotPerGpu)
                .anyMatch(
                        rate -> rate.apply(upper).isEmpty() && rate.apply(lower).isPresent());
        Stream.concat(upper.asOf().stream(), lower.asOf().stream().filter(unused -> mixed))
                .min(String::compareTo)
                .ifPresent(rates::asOf);
        return rates.build();
    }

    private static <R> OptionalDouble latest(R lower, R upper, Function<R, OptionalDouble> cell) {
        return cell.apply(cell.apply(upper).isPresent() ? upper : lower);
    }
}
