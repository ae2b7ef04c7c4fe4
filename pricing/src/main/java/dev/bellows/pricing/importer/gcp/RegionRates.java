package dev.bellows.pricing.importer.gcp;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.UnitRates;
import dev.bellows.pricing.importer.download.PriceDates;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/** The rates of one region, and the rows of the catalogue that they give. */
record RegionRates(
        String region, SortedMap<BillingMeter, MeterRate> onDemand, SortedMap<BillingMeter, MeterRate> spot) {
    private static final String CURRENCY = "USD";
    /** As fine as the Catalog's own prices; a month's 730th has no end. */
    private static final int PLACES = 9;

    /** {@code owners} are those that have a SKU in any region. */
    MachineType price(GcpShape shape, Set<String> owners) {
        List<BilledParts.Line> lines =
                BilledParts.of(shape, owners, meter -> onDemand.containsKey(meter) || spot.containsKey(meter));
        MachineType.Builder row = shape.row().region(region);
        List<MeterRate> used = new ArrayList<>();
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
                .filter(meter ->
                        meter.unit() == BillingMeter.Unit.GPU || meter.owner().contains("-custom"))
                .map(BillingMeter::owner)
                .distinct()
                .sorted()
                .map(this::unitRates)
                .toList();
    }

    private UnitRates unitRates(String owner) {
        UnitRates.Builder row = UnitRates.builder(owner).region(region).currency(CURRENCY);
        List<MeterRate> used = new ArrayList<>();
        List<BilledParts.Line> core = one(owner, BillingMeter.Unit.CORE);
        List<BilledParts.Line> gib = one(owner, BillingMeter.Unit.MEMORY_GIB);
        List<BilledParts.Line> gpu = one(owner, BillingMeter.Unit.GPU);
        total(core, onDemand, used).ifPresent(row::onDemandPerCore);
        total(gib, onDemand, used).ifPresent(row::onDemandPerGiB);
        total(gpu, onDemand, used).ifPresent(row::onDemandPerGpu);
        total(core, spot, used).ifPresent(row::spotPerCore);
        total(gib, spot, used).ifPresent(row::spotPerGiB);
        total(gpu, spot, used).ifPresent(row::spotPerGpu);
        oldest(used).ifPresent(row::asOf);
        return row.build();
    }

    private static List<BilledParts.Line> one(String owner, BillingMeter.Unit unit) {
        return List.of(new BilledParts.Line(new BillingMeter(owner, unit), BigDecimal.ONE));
    }

    /** Empty unless every line has a rate. Those of a whole sum are added to {@code used}. */
    private static OptionalDouble total(
            List<BilledParts.Line> lines, Map<BillingMeter, MeterRate> rates, List<MeterRate> used) {
        BigDecimal sum = BigDecimal.ZERO;
        List<MeterRate> parts = new ArrayList<>();
        for (BilledParts.Line line : lines) {
            MeterRate rate = rates.get(line.meter());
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

    private static Optional<String> oldest(List<MeterRate> rates) {
        return rates.stream()
                .flatMap(rate -> rate.since().flatMap(PriceDates::of).stream())
                .min(Comparator.naturalOrder());
    }
}
