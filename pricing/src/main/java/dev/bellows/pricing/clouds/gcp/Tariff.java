package dev.bellows.pricing.clouds.gcp;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.UnitRates;
import dev.bellows.pricing.clouds.Days;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.stream.Stream;

/** The rates of one region, and the rows of the catalogue that they give. */
record Tariff(String region, SortedMap<Meter, Rate> onDemand, SortedMap<Meter, Rate> spot) {
    private static final String CURRENCY = "USD";
    /** As fine as the Catalog's own prices; a month's 730th has no end. */
    private static final int PLACES = 9;

    MachineType price(Shape shape) {
        List<Bill.Line> lines = Bill.of(shape, meter -> onDemand.containsKey(meter) || spot.containsKey(meter));
        MachineType.Builder row = shape.row().region(region);
        List<Rate> used = new ArrayList<>();
        total(lines, onDemand, used).ifPresent(row::onDemandHourly);
        total(lines, spot, used).ifPresent(row::spotHourly);
        if (!used.isEmpty()) {
            row.currency(CURRENCY);
            oldest(used).ifPresent(row::asOf);
        }
        return row.build();
    }

    /** The rates of custom types and of GPUs, which no list of machine types can hold. */
    List<UnitRates> unitRates() {
        return Stream.concat(onDemand.keySet().stream(), spot.keySet().stream())
                .filter(meter -> meter.unit() == Meter.Unit.GPU || meter.owner().contains("-custom"))
                .map(Meter::owner)
                .distinct()
                .sorted()
                .map(this::unitRates)
                .toList();
    }

    private UnitRates unitRates(String owner) {
        UnitRates.Builder row = UnitRates.builder(owner).region(region).currency(CURRENCY);
        List<Rate> used = new ArrayList<>();
        List<Bill.Line> core = one(owner, Meter.Unit.CORE);
        List<Bill.Line> gib = one(owner, Meter.Unit.MEMORY_GIB);
        List<Bill.Line> gpu = one(owner, Meter.Unit.GPU);
        total(core, onDemand, used).ifPresent(row::onDemandPerCore);
        total(gib, onDemand, used).ifPresent(row::onDemandPerGiB);
        total(gpu, onDemand, used).ifPresent(row::onDemandPerGpu);
        total(core, spot, used).ifPresent(row::spotPerCore);
        total(gib, spot, used).ifPresent(row::spotPerGiB);
        total(gpu, spot, used).ifPresent(row::spotPerGpu);
        oldest(used).ifPresent(row::asOf);
        return row.build();
    }

    private static List<Bill.Line> one(String owner, Meter.Unit unit) {
        return List.of(new Bill.Line(new Meter(owner, unit), BigDecimal.ONE));
    }

    /** Empty unless every line has a rate. Those of a whole sum are added to {@code used}. */
    private static OptionalDouble total(List<Bill.Line> lines, Map<Meter, Rate> rates, List<Rate> used) {
        BigDecimal sum = BigDecimal.ZERO;
        List<Rate> parts = new ArrayList<>();
        for (Bill.Line line : lines) {
            Rate rate = rates.get(line.meter());
            if (rate == null) {
                return OptionalDouble.empty();
            }
            parts.add(rate);
            sum = sum.add(rate.hourly().multiply(line.units()));
        }
        BigDecimal hourly = sum.setScale(PLACES, RoundingMode.HALF_EVEN);
        if (hourly.signum() == 0) {
            return OptionalDouble.empty();
        }
        used.addAll(parts);
        return OptionalDouble.of(hourly.doubleValue());
    }

    private static Optional<String> oldest(List<Rate> rates) {
        return rates.stream()
                .flatMap(rate -> rate.since().flatMap(Days::of).stream())
                .min(Comparator.naturalOrder());
    }
}
