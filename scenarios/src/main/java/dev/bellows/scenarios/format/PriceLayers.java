package dev.bellows.scenarios.format;

import dev.bellows.pricing.catalog.CatalogLayer;
import dev.bellows.pricing.catalog.CatalogLayers;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.simulator.model.NodeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds which of several catalogues gave a node its price. */
final class PriceLayers {
    /** A layer's prices by themselves, and those of all the layers under it. */
    private record Step(CatalogLayer layer, CatalogPricing alone, CatalogPricing under) {}

    private final CatalogLayer lowest;
    private final CatalogPricing all;
    private final List<Step> latestFirst = new ArrayList<>();

    PriceLayers(CatalogChoice catalogs, CatalogPricing all) {
        this.all = all;
        List<CatalogLayer> layers = catalogs.layers();
        lowest = layers.get(0);
        Optional<String> region = all.catalog().regions().stream().findFirst();
        for (int i = layers.size() - 1; i > 0; i--) {
            latestFirst.add(new Step(
                    layers.get(i), pricing(layers.subList(i, i + 1), region), pricing(layers.subList(0, i), region)));
        }
    }

    private static CatalogPricing pricing(List<CatalogLayer> some, Optional<String> region) {
        CatalogLayers layers = new CatalogLayers(some);
        return CatalogPricing.of(layers.inRegion(region.orElse("")), layers::inRegion);
    }

    /** The latest that prices the node, or that changes a part of its price, such as an attached GPU's. */
    CatalogLayer of(NodeSpec node) {
        for (Step step : latestFirst) {
            if (step.alone().nodePrice(node).isPresent()
                    || !step.under().nodePrice(node).equals(all.nodePrice(node))) {
                return step.layer();
            }
        }
        return lowest;
    }
}
