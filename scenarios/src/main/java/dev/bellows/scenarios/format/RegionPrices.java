package dev.bellows.scenarios.format;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The machine types of one region under {@code spec.pricing}, and what is paid for each in each zone. */
public final class RegionPrices {
    private final String region;
    private final Catalog catalog;
    private final PricingModel model;
    private final boolean usesPlugin;
    private final List<MachineType> types;

    /**
     * The cloud's built-in catalogue holds where the scenario names none.
     *
     * @throws InputException if the catalogue has no machine of that cloud in the region
     */
    public RegionPrices(ScenarioSpec scenario, Cloud cloud, String region, ClassLoader plugins) {
        this.region = region;
        Value pricing = scenario.field("pricing");
        CatalogChoice stated = new CatalogChoice(pricing, List.of());
        CatalogChoice catalogs = stated.exists()
                ? stated
                : new CatalogChoice(scenario.with("pricing.cloud", cloud.id()).field("pricing"), List.of());
        catalog = catalogs.inRegion(region);
        types = new ArrayList<>();
        for (MachineType type : catalog.acrossZones().types()) {
            if (type.cpu().isPresent() && type.memoryGiB().isPresent()) {
                types.add(type);
            }
        }
        if (catalogs.cloud().orElse(cloud) != cloud) {
            throw pricing.error(
                    catalogs.title() + " has no machine types of " + cloud.id() + ", which this cluster launches");
        }
        if (types.isEmpty()) {
            throw new InputException(
                    Location.NOWHERE,
                    "there are no machine types to launch in " + region + ": " + catalogs.coverage(region) + ". "
                            + CatalogAdvice.of(Optional.of(cloud), region));
        }
        ModelChoice choice = new ModelChoice(pricing);
        PricingModel listed = CatalogPricing.of(catalog, catalogs::inRegion);
        usesPlugin = choice.isPlugin();
        model = choice.paid(
                usesPlugin ? PricingModels.layered(listed, choice.create(Optional.of(listed), plugins)) : listed);
    }

    /** The one that the scenario states, else the only one that its catalogue files have. */
    public static Optional<String> regionOf(ScenarioSpec scenario) {
        CatalogChoice catalogs = new CatalogChoice(scenario.field("pricing"), scenario.nodeGroups());
        return catalogs.region()
                .or(() -> Optional.of(catalogs.ownRegions())
                        .filter(regions -> regions.size() == 1)
                        .map(regions -> regions.get(0).toLowerCase(Locale.ROOT)));
    }

    /** Each knows its cpu and memory. */
    public List<MachineType> types() {
        return Collections.unmodifiableList(types);
    }

    /** Whether every machine is sure to cost the same in both zones, which spares asking twice. */
    public boolean areAlike(String zone, String other) {
        return !usesPlugin
                && catalog.inZone(zone).equals(catalog.inZone(other))
                && ZoneNames.localZoneOf(zone).equals(ZoneNames.localZoneOf(other));
    }

    /** For Linux, less the discount. */
    public OptionalDouble hourly(String type, Resources capacity, String zone, boolean spot) {
        Map<String, String> labels = Map.of(Labels.INSTANCE_TYPE, type, Labels.REGION, region, Labels.ZONE, zone);
        return model.nodePrice(new NodeSpec(labels, List.of(), capacity, capacity, spot));
    }
}
