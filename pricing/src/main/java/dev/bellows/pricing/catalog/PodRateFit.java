package dev.bellows.pricing.catalog;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingException;
import java.util.Optional;

/**
 * The pod rates that best explain a catalogue's on-demand prices. All three are positive and have six significant
 * digits, so a scenario that states them as shown gets the same answers.
 *
 * @param types how many machine types the fit rests on
 * @param gpuTypes how many of those have GPUs; with none, the GPU rate is only a multiple of the core's
 */
public record PodRateFit(PodRates rates, int types, int gpuTypes) {
    /**
     * Absent if no type has cores, memory and an on-demand price.
     *
     * @throws PricingException if the catalogue holds several regions
     */
    public static Optional<PodRateFit> of(Catalog catalog) {
        return RateFitter.fit(catalog.requireOneRegion().acrossZones().types());
    }
}
