package dev.bellows.pricing.importer.digitalocean;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A record of {@code /v2/sizes}.
 *
 * @param type with its prices, which are the same everywhere, and no region
 * @param regions where it can be ordered
 */
record DropletSize(MachineType type, Set<String> regions) {
    private static final double MIB_PER_GIB = 1024;

    /** {@code availableUnlessStated} is what an absent {@code available} means. */
    static DropletSize of(PriceRecord size, boolean availableUnlessStated) {
        // The API names no architecture, as every Droplet is x86-64.
        MachineType.Builder type =
                MachineType.builder(size.required("slug")).arch("amd64").currency("USD");
        size.get("vcpus").positive().ifPresent(cpus -> type.cpu(cpus.doubleValue()));
        size.get("memory").positive().ifPresent(memory -> type.memoryGiB(memory.doubleValue() / MIB_PER_GIB));
        PriceRecord gpus = size.get("gpu_info");
        type.gpus(gpus.get("count").whole().orElse(0));
        if (!gpus.text("model").isEmpty()) {
            type.gpuModel(gpus.text("model"));
        }
        price(size.get("price_hourly")).ifPresent(type::onDemandHourly);
        price(size.get("price_monthly")).ifPresent(type::monthlyCap);
        PriceRecord available = size.get("available");
        boolean sold = switch (available.text().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            case "" -> availableUnlessStated;
            default -> throw available.unexpected("true or false");
        };
        Set<String> regions = size.get("regions").children().stream()
                .map(region -> region.required().toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
        return new DropletSize(type.build(), sold ? regions : Set.of());
    }

    /** The API holds prices as 32-bit floats, and so writes 0.00744 as 0.00743999984115362. */
    private static Optional<Double> price(PriceRecord field) {
        return field.positive().map(price -> price.round(MathContext.DECIMAL32).doubleValue());
    }
}
