package dev.bellows.pricing;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a scenario's {@code pricing} tells a model. Immutable; later releases add settings. */
public final class PricingSettings {
    private static final PricingSettings DEFAULTS = new PricingSettings(Optional.empty(), Optional.empty(), Map.of());

    private final Optional<String> region;
    private final Optional<PodRates> podRates;
    private final Map<String, String> options;

    private PricingSettings(Optional<String> region, Optional<PodRates> podRates, Map<String, String> options) {
        this.region = region;
        this.podRates = podRates;
        this.options = options;
    }

    /** No region, no rates and no options. */
    public static PricingSettings defaults() {
        return DEFAULTS;
    }

    public Optional<String> region() {
        return region;
    }

    public Optional<PodRates> podRates() {
        return podRates;
    }

    /** Settings that only the model knows the meaning of, in order of name. */
    public Map<String, String> options() {
        return options;
    }

    public PricingSettings withRegion(String value) {
        return new PricingSettings(Optional.of(value), podRates, options);
    }

    public PricingSettings withPodRates(PodRates value) {
        return new PricingSettings(region, Optional.of(value), options);
    }

    public PricingSettings withOptions(Map<String, String> value) {
        return new PricingSettings(region, podRates, Collections.unmodifiableMap(new TreeMap<>(value)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PricingSettings settings
                && region.equals(settings.region)
                && podRates.equals(settings.podRates)
                && options.equals(settings.options);
    }

    @Override
    public int hashCode() {
        return Objects.hash(region, podRates, options);
    }

    @Override
    public String toString() {
        return "PricingSettings[region=" + region + ", podRates=" + podRates + ", options=" + options + "]";
    }
}
