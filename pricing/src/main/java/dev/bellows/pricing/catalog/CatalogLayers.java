package dev.bellows.pricing.catalog;

import dev.bellows.pricing.PricingException;
import dev.bellows.simulator.Internal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Catalogues of which a later one wins over an earlier one, price by price. */
@Internal
public final class CatalogLayers {
    private final List<CatalogLayer> layers;

    /**
     * The lowest comes first.
     *
     * @throws PricingException if two have no currency in common, or two currencies in one region
     */
    public CatalogLayers(List<CatalogLayer> layers) {
        this.layers = List.copyOf(layers);
        for (int upper = 1; upper < layers.size(); upper++) {
            for (int lower = 0; lower < upper; lower++) {
                requireSameCurrency(layers.get(lower), layers.get(upper));
            }
        }
    }

    private static void requireSameCurrency(CatalogLayer lower, CatalogLayer upper) {
        Set<String> below = lower.currencies();
        Set<String> above = upper.currencies();
        if (below.isEmpty() || above.isEmpty() || (below.size() == 1 && below.equals(above))) {
            return;
        }
        if (Collections.disjoint(below, above)) {
            throw mixed(lower, String.join(" and ", below), upper, String.join(" and ", above));
        }
        for (String region : (above.size() > 1 ? upper : lower).regions()) {
            Optional<String> one = lower.inRegion(region).currency();
            Optional<String> other = upper.inRegion(region).currency();
            if (one.isPresent() && other.isPresent() && !one.equals(other)) {
                throw mixed(lower, one.get(), upper, other.get() + " in " + region);
            }
        }
    }

    private static PricingException mixed(CatalogLayer lower, String below, CatalogLayer upper, String above) {
        return new PricingException(upper.title() + " is in " + above + ", and " + lower.title() + " in " + below
                + "; Bellows converts no currency, so leave one of them out");
    }

    public List<CatalogLayer> list() {
        return layers;
    }

    /** The regions that any layer names, sorted. */
    public List<String> regions() {
        Set<String> regions = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        layers.forEach(layer -> regions.addAll(layer.regions()));
        return List.copyOf(regions);
    }

    /** The regions that the files name or, if they name none, the built-in catalogues' default ones. */
    public List<String> mainRegions() {
        List<String> own = new CatalogLayers(layers.stream()
                        .filter(CatalogLayer.OwnFile.class::isInstance)
                        .toList())
                .regions();
        return own.isEmpty()
                ? layers.stream()
                        .flatMap(layer -> layer.whole().regions().stream())
                        .distinct()
                        .toList()
                : own;
    }

    /** Whether a layer names the region, or holds everywhere. */
    public boolean covers(String region) {
        return layers.stream()
                .map(CatalogLayer::regions)
                .anyMatch(regions -> regions.isEmpty() || regions.stream().anyMatch(region::equalsIgnoreCase));
    }

    /** What they come to in one region. */
    public Catalog inRegion(String region) {
        return inRegion(region, UnaryOperator.identity());
    }

    /** The same, with a step that fills in what the rows leave open. */
    public Catalog inRegion(String region, UnaryOperator<Catalog> complete) {
        List<Catalog> parts = new ArrayList<>();
        for (CatalogLayer layer : layers) {
            parts.add(layer.inRegion(region));
        }
        Catalog rows = complete.apply(merged(parts));
        if (parts.size() == 1 || rows.zones().isEmpty()) {
            return rows;
        }
        // Rows cannot say both that a zone which the upper layer lacks keeps the lower price, and that a machine of no
        // known zone pays the upper layer's mean. So the layers meet only once the zone is known.
        return rows.withZoneViews(zone -> complete.apply(
                merged(parts.stream().map(part -> part.inZone(zone)).toList())));
    }

    private static Catalog merged(List<Catalog> parts) {
        Catalog merged = parts.get(0);
        for (Catalog part : parts.subList(1, parts.size())) {
            merged = CatalogOverlay.of(merged, part);
        }
        return merged;
    }

    /** What each layer has of a machine type, the latest first. */
    public List<MachineType> find(String type) {
        List<MachineType> found = new ArrayList<>();
        for (CatalogLayer layer : layers) {
            layer.find(type).ifPresent(row -> found.add(0, row));
        }
        return found;
    }

    /** Such as "the catalogue spot.csv over the built-in aws catalogue". */
    public String title() {
        List<String> titles = new ArrayList<>();
        layers.forEach(layer -> titles.add(0, layer.title()));
        return String.join(" over ", titles);
    }
}
