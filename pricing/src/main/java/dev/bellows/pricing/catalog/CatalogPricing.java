package dev.bellows.pricing.catalog;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prices a node by its instance type in the catalogue of its region and zone, and a pod at the rates fitted to the catalogue of
 * one region, which is also that of a node that names none. A price that is lacking is absent: a spot node never gets
 * the on-demand price, a Windows node that of Linux, a node in a Local Zone that of its region, or any node
 * that of another region or zone.
 */
public final class CatalogPricing implements PricingModel {
    /** The result of fitting, which may be that there is no fit. */
    private record CachedFit(Optional<PodRateFit> fit) {}

    private final Catalog catalog;
    private final Function<String, Catalog> otherRegions;
    private final Map<String, Catalog> byRegion = new ConcurrentHashMap<>();
    private final Map<String, Optional<Catalog>> localZones = new ConcurrentHashMap<>();
    private volatile @Nullable CachedFit cachedFit;

    private CatalogPricing(Catalog catalog, Function<String, Catalog> otherRegions) {
        this.otherRegions = otherRegions;
        catalog.regions().forEach(region -> byRegion.put(region, catalog));
        this.catalog = catalog;
    }

    /**
     * The model of a catalogue of one region, such as {@link Catalog#inRegion} gives.
     *
     * @throws PricingException if the catalogue holds several regions
     */
    public static CatalogPricing of(Catalog catalog) {
        return of(catalog, catalog::inRegion);
    }

    /** As {@link #of(Catalog)}, with a way to get the catalogue of any other region that a node is in. */
    @Internal
    public static CatalogPricing of(Catalog catalog, Function<String, Catalog> otherRegions) {
        return new CatalogPricing(catalog.requireOneRegion(), otherRegions);
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The rates at which pods are priced, fitted when first needed. */
    public Optional<PodRateFit> fit() {
        CachedFit known = cachedFit;
        if (known == null) {
            // Threads that race here get equal answers.
            known = new CachedFit(PodRateFit.of(catalog));
            cachedFit = known;
        }
        return known.fit();
    }

    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        Optional<Quote> quote = quote(node);
        return quote.isPresent() ? OptionalDouble.of(quote.get().hourly()) : OptionalDouble.empty();
    }

    /** The node's price, with its region and dates. */
    @Internal
    public Optional<Quote> quote(NodeSpec node) {
        String name = node.labels().get(Labels.INSTANCE_TYPE);
        if (name == null) {
            return Optional.empty();
        }
        Catalog regional = catalogOf(node).inZone(node.labels().getOrDefault(Labels.ZONE, ""));
        return regional.find(name).flatMap(type -> {
            Optional<Quote> machine = machineQuote(node, type);
            return AttachedGpus.hasAny(node, type)
                    ? machine.flatMap(bare -> AttachedGpus.quote(node, regional).map(bare::plus))
                    : machine;
        });
    }

    /** The prices of the node's region; empty of prices if there are none in this model's currency. */
    @Internal
    public Catalog catalogOf(NodeSpec node) {
        String region = node.labels().get(Labels.REGION);
        String zone = node.labels().get(Labels.ZONE);
        if (zone == null) {
            return region == null ? catalog : inRegion(region);
        }
        return localZones
                .computeIfAbsent(zone, this::ofLocalZone)
                .or(() -> Optional.ofNullable(region)
                        .or(() -> ZoneNames.regionOf(zone))
                        .map(this::inRegion))
                .orElse(catalog);
    }

    /** AWS's price list files a Local Zone as a region of its own, and so may a catalogue. */
    private Optional<Catalog> ofLocalZone(String zone) {
        return ZoneNames.localZoneOf(zone)
                .map(this::inRegion)
                .filter(local -> !local.regions().isEmpty());
    }

    private Catalog inRegion(String region) {
        return byRegion.computeIfAbsent(region, this::inOwnCurrency);
    }

    private Catalog inOwnCurrency(String region) {
        Catalog regional = otherRegions.apply(region);
        boolean comparable = catalog.currency().isEmpty() || catalog.currency().equals(regional.currency());
        return comparable ? regional : Catalog.of(List.of(), List.of());
    }

    private static Optional<Quote> machineQuote(NodeSpec node, MachineType type) {
        if (!isWindows(node)) {
            return Quote.of(type.hourly(node.spot()), type.region(), type.dateOf(node.spot()));
        }
        return node.spot()
                ? Optional.empty()
                : Quote.of(
                        type.windowsHourly(), type.region(), type.windowsAsOf().or(type::asOf));
    }

    /** Whether the node is billed for a Windows licence. */
    @Internal
    public static boolean isWindows(NodeSpec node) {
        return "windows".equalsIgnoreCase(node.labels().get(Labels.OS));
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        Optional<PodRateFit> fit = fit();
        return fit.isPresent() ? OptionalDouble.of(fit.get().rates().price(requests)) : OptionalDouble.empty();
    }
}
