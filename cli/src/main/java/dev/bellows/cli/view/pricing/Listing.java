package dev.bellows.cli.view.pricing;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.DateRange;
import dev.bellows.pricing.catalog.MachineType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What {@code pricing list} shows.
 *
 * @param sources what was searched, a region each
 * @param shown the rows to show, in order
 * @param matched the types that passed the filters, before any limit
 * @param spot whether a price per core is of the spot price
 */
public record Listing(List<Source> sources, Catalog shown, List<MachineType> matched, boolean spot) {
    /** One region of a catalogue; {@code region} is absent if the catalogue names none. */
    public record Source(String name, Optional<String> region, Catalog catalog) {
        /** A source for each region of the catalogue. */
        public static List<Source> of(String name, Catalog catalog) {
            List<String> regions = catalog.regions();
            return regions.isEmpty()
                    ? List.of(new Source(name, Optional.empty(), catalog))
                    : regions.stream()
                            .map(region -> new Source(name, Optional.of(region), catalog.inRegion(region)))
                            .toList();
        }

        /** The types that have a price in the zone, as rows of that zone. */
        public Source inZone(String zone) {
            List<MachineType> priced = catalog.inZone(zone).types().stream()
                    .filter(type -> type.onDemandHourly().isPresent()
                            || type.spotHourly().isPresent()
                            || type.windowsHourly().isPresent())
                    .map(type -> type.toBuilder().zone(zone).build())
                    .toList();
            return new Source(name, region, Catalog.of(priced, List.of()));
        }

        /** Its rows. That of a zone need not repeat the type's shape, which filters and columns go by. */
        public Stream<MachineType> rows() {
            return catalog.types().stream()
                    .map(row -> row.zone().isEmpty()
                            ? row
                            : catalog.acrossZones()
                                    .find(row.name())
                                    .map(row::withShapeOf)
                                    .orElse(row));
        }
    }

    /** The dates of the source's types that matched; of all its rows if none did. */
    Optional<DateRange> dates(Source source) {
        return DateRange.ofTypes(matched.stream()
                        .filter(type -> type.region().isEmpty()
                                || type.region()
                                        .get()
                                        .equalsIgnoreCase(source.region().orElse("")))
                        .toList())
                .or(() -> DateRange.ofTypes(source.catalog().types()))
                .or(() -> DateRange.of(source.catalog().asOf().stream()));
    }

    /** The hourly price over the cores. */
    public static OptionalDouble perCore(MachineType type, boolean spot) {
        OptionalDouble price = type.hourly(spot);
        return price.isPresent() && type.cpu().isPresent()
                ? OptionalDouble.of(price.getAsDouble() / type.cpu().getAsDouble())
                : OptionalDouble.empty();
    }

    /** A count as a number that may be unknown, like the others. */
    public static OptionalDouble count(OptionalInt count) {
        return count.stream().asDoubleStream().findAny();
    }
}
