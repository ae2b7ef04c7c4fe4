package dev.bellows.pricing;

import dev.bellows.simulator.Internal;
import java.util.List;
import java.util.Optional;

/**
 * Where a scenario's prices come from, for showing beside its costs. Read it; later releases add components.
 *
 * @param source in words, such as "the built-in aws catalogue"
 * @param region that of the catalogue's prices, or the main one of several
 * @param asOf the date of the oldest price that was used
 * @param podRates those stated, or else those fitted to the catalogue
 * @param advice why no node has a price and what to do, where the region has no catalogue or the platform bills by the pod
 * @param newestAsOf the date of the newest price that was used
 * @param regions those of all the prices that were used, sorted
 * @param discount the share that {@code pricing.discount} takes off, also from fitted {@code podRates}
 * @param nodeGroups what gave each node group its price, for those that have one
 */
public record PriceBasis(
        String source,
        Optional<String> region,
        Optional<String> currency,
        Optional<String> asOf,
        Optional<PodRates> podRates,
        boolean podRatesFitted,
        Optional<String> advice,
        Optional<String> newestAsOf,
        List<String> regions,
        double discount,
        List<PriceSource> nodeGroups) {

    /** The prices that a scenario states itself. */
    public static final PriceBasis STATED = of("the scenario", Optional.empty());

    public PriceBasis {
        regions = List.copyOf(regions);
        nodeGroups = List.copyOf(nodeGroups);
    }

    /** Prices with no region, currency or date. */
    public static PriceBasis of(String source, Optional<PodRates> podRates) {
        return new PriceBasis(
                source,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                podRates,
                false,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                0,
                List.of());
    }

    /** The same, of these node groups. */
    @Internal
    public PriceBasis withNodeGroups(List<PriceSource> sources) {
        return new PriceBasis(
                source,
                region,
                currency,
                asOf,
                podRates,
                podRatesFitted,
                advice,
                newestAsOf,
                regions,
                discount,
                sources);
    }
}
