package dev.bellows.pricing.catalog;

import dev.bellows.simulator.Internal;
import java.math.BigDecimal;
import java.util.OptionalDouble;

/** Takes a share off a catalogue's rows, for showing them. In decimal, so that a price gains no stray digits. */
@Internal
public record CatalogDiscount(double share) {
    public Catalog applyTo(Catalog catalog) {
        return share == 0
                ? catalog
                : Catalog.of(
                        catalog.types().stream().map(this::reduced).toList(),
                        catalog.rates().stream().map(this::reduced).toList());
    }

    private MachineType reduced(MachineType type) {
        MachineType.Builder paid = type.toBuilder();
        reduced(type.onDemandHourly()).ifPresent(paid::onDemandHourly);
        reduced(type.spotHourly()).ifPresent(paid::spotHourly);
        reduced(type.windowsHourly()).ifPresent(paid::windowsHourly);
        reduced(type.monthlyCap()).ifPresent(paid::monthlyCap);
        return paid.build();
    }

    private UnitRates reduced(UnitRates rates) {
        UnitRates.Builder paid = rates.toBuilder();
        reduced(rates.onDemandPerCore()).ifPresent(paid::onDemandPerCore);
        reduced(rates.onDemandPerGiB()).ifPresent(paid::onDemandPerGiB);
        reduced(rates.onDemandPerGpu()).ifPresent(paid::onDemandPerGpu);
        reduced(rates.spotPerCore()).ifPresent(paid::spotPerCore);
        reduced(rates.spotPerGiB()).ifPresent(paid::spotPerGiB);
        reduced(rates.spotPerGpu()).ifPresent(paid::spotPerGpu);
        return paid.build();
    }

    private OptionalDouble reduced(OptionalDouble price) {
        return price.isEmpty()
                ? price
                : OptionalDouble.of(BigDecimal.valueOf(price.getAsDouble())
                        .multiply(BigDecimal.ONE.subtract(BigDecimal.valueOf(share)))
                        .doubleValue());
    }
}
