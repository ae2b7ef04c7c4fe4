package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.OfferingFilter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;

/** Reads the {@code price} events, in order of time. */
final class PriceEventReader {
    /** Far above any price, and far below what a sum of them can hold. */
    private static final double MAX_PRICE_OR_RISE = 1e12;

    /** A NodePool is not among them: its reader checks its zones. */
    private final Map<String, Set<String>> zonesByGroup = new HashMap<>();

    /** By group and zone, the product of the factors since the last stated price. */
    private final Map<String, Map<String, Double>> rises = new HashMap<>();

    PriceEventReader(Cluster cluster) {
        cluster.nodeGroups().forEach(group -> {
            zonesOf(group.name()).addAll(group.zones());
            addZone(group.name(), group.node());
        });
        cluster.nodes().forEach(node -> node.group().ifPresent(group -> addZone(group, node.spec())));
    }

    private Set<String> zonesOf(String group) {
        return zonesByGroup.computeIfAbsent(group, unused -> new TreeSet<>());
    }

    private void addZone(String group, NodeSpec node) {
        Optional.ofNullable(node.labels().get(Labels.ZONE)).ifPresent(zonesOf(group)::add);
    }

    Event.Price read(Duration at, String group, OfferingFilter only, Value action) {
        Value price = action.get("hourlyPrice");
        Value factor = action.get("factor");
        if (price.isPresent() && factor.isPresent()) {
            throw factor.error("give the new hourlyPrice or a factor, not both");
        }
        if (!price.isPresent() && !factor.isPresent()) {
            throw action.error("needs the new hourlyPrice, or a factor for the price in force");
        }
        Optional<String> zone =
                action.get("zone").optional(name -> zonesByGroup.containsKey(group) ? zone(group, name) : name.text());
        Value given = price.isPresent() ? price : factor;
        double amount = given.doubleValue();
        Map<String, Double> byZone = rises.computeIfAbsent(group, unused -> new HashMap<>());
        Set<String> all = zonesByGroup.getOrDefault(group, Set.of());
        Set<String> zones = all.isEmpty() ? Set.of("") : zone.map(Set::of).orElse(all);
        for (String one : zones) {
            double rise = price.isPresent() ? 1 : byZone.getOrDefault(one, 1.0) * amount;
            if (Math.max(rise, amount) > MAX_PRICE_OR_RISE) {
                throw given.error("makes the price too large; a factor multiplies the price that earlier events left");
            }
            byZone.put(one, rise);
        }
        return price.isPresent()
                ? new Event.Price(at, group, zone, OptionalDouble.of(amount), OptionalDouble.empty(), only)
                : new Event.Price(at, group, zone, OptionalDouble.empty(), OptionalDouble.of(amount), only);
    }

    private String zone(String group, Value name) {
        Set<String> zones = zonesOf(group);
        if (!zones.contains(name.text())) {
            throw name.error("node group " + group + " is not in zone " + name.text()
                    + (zones.isEmpty() ? "; it has no zones" : "; it is in " + String.join(", ", zones)));
        }
        return name.text();
    }
}
