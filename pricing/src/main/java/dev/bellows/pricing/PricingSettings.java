package dev.bellows.pricing;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a scenario's {@code pricing} tells a model. Immutable; later releases add settings. */
public final class PricingSettings {
    private static final PricingSettings DEFAULTS =
            new PricingSettings(Optional.empty(), Optional.empty(), Map.of(), Path.of(""), Optional.empty());

    private final Optional<String> region;
    private final Optional<PodRates> podRates;
    private final Map<String, String> options;
    private final Path folder;
    private final Optional<PricingModel> catalog;

    private PricingSettings(
            Optional<String> region,
            Optional<PodRates> podRates,
            Map<String, String> options,
            Path folder,
            Optional<PricingModel> catalog) {
        this.region = region;
        this.podRates = podRates;
        this.options = options;
        this.folder = folder;
        this.catalog = catalog;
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

    /** That of the Scenario's file, from which to resolve a path in the options; without one, the working directory. */
    public Path folder() {
        return folder;
    }

    /** The prices of {@code pricing.catalog}, before any discount. They hold wherever the model gives none. */
    public Optional<PricingModel> catalog() {
        return catalog;
    }

    public PricingSettings withFolder(Path value) {
        return new PricingSettings(region, podRates, options, value, catalog);
    }

    public PricingSettings withCatalog(PricingModel value) {
        return new PricingSettings(region, podRates, options, folder, Optional.of(value));
    }

    public PricingSettings withRegion(String value) {
        return new PricingSettings(Optional.of(value), podRates, options, folder, catalog);
    }

    public PricingSettings withPodRates(PodRates value) {
        return new PricingSettings(region, Optional.of(value), options, folder, catalog);
    }

    public PricingSettings withOptions(Map<String, String> value) {
        return new PricingSettings(
                region, podRates, Collections.unmodifiableMap(new TreeMap<>(value)), folder, catalog);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PricingSettings settings
                && region.equals(settings.region)
                && podRates.equals(settings.podRates)
                && options.equals(settings.options)
                && folder.equals(settings.folder)
                && catalog.equals(settings.catalog);
    }

    @Override
    public int hashCode() {
        return Objects.hash(region, podRates, options, folder, catalog);
    }

    @Override
    public String toString() {
        return "PricingSettings[region=" + region + ", podRates=" + podRates + ", options=" + options + "]";
    }
}
