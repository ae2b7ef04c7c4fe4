package dev.bellows.scenarios.format;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds after how many hours machines reach their {@link MachineType#monthlyCap}. */
final class MonthlyCaps {
    private static final double HALF_A_CENT = 0.005;

    private final Map<String, Map<String, Double>> byType = new HashMap<>();

    private MonthlyCaps() {}

    /** Of every type in the regions that are in use, as {@code optimize} may choose any. */
    static CappedHours of(CatalogPricing prices, List<GroupSpec> groups, List<NodeSpec> billed) {
        MonthlyCaps caps = new MonthlyCaps();
        Map<String, Catalog> byRegion = new HashMap<>(Map.of("", prices.catalog()));
        billed.forEach(node -> byRegion.putIfAbsent(regionOf(node), prices.catalogOf(node)));
        byRegion.forEach((region, catalog) ->
                catalog.acrossZones().types().forEach(type -> caps.add(type.name(), region, type)));
        if (caps.byType.isEmpty()) {
            return CappedHours.NONE;
        }
        // A node may spell its type in other letters than the catalogue.
        for (NodeSpec node : billed) {
            String name = node.labels().getOrDefault(Labels.INSTANCE_TYPE, "");
            prices.catalogOf(node).acrossZones().find(name).ifPresent(type -> caps.add(name, regionOf(node), type));
        }
        return new CappedHours(
                caps.byType,
                groups.stream()
                        .filter(group -> group.hourlyPrice().isPresent())
                        .map(GroupSpec::name)
                        .collect(Collectors.toSet()));
    }

    private static String regionOf(NodeSpec node) {
        return node.labels().getOrDefault(Labels.REGION, "");
    }

    private void add(String name, String region, MachineType type) {
        double hourly = type.onDemandHourly().orElse(0);
        double cap = type.monthlyCap().orElse(Double.POSITIVE_INFINITY);
        if (hourly * CappedHours.HOURS_PER_MONTH > cap + HALF_A_CENT) {
            byType.computeIfAbsent(name, unseen -> new HashMap<>()).put(region, cap / hourly);
        }
    }
}
