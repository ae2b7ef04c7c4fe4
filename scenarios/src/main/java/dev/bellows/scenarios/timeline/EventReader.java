package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.timeline.series.TimelineWarning;
import dev.bellows.simulator.engine.cloud.NodeOwner;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.OfferingFilter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads {@code events}. */
final class EventReader {
    private static final List<String> ACTIONS =
            List.of("scale", "outOfCapacity", "interrupt", "zoneOutage", "price", "apply", "delete");

    private record Timed(Duration at, Value entry) {}

    private final List<NodePoolEvents> autoscalers;
    private final EventManifests manifests;
    private final Set<String> groups = new TreeSet<>();
    private final Set<String> zones = new TreeSet<>();
    private final PriceEventReader prices;
    private final Warnings warnings;

    EventReader(Cluster cluster, List<NodePoolEvents> autoscalers, EventManifests manifests, Warnings warnings) {
        this.autoscalers = autoscalers;
        this.manifests = manifests;
        this.warnings = warnings;
        prices = new PriceEventReader(cluster);
        for (NodeGroup group : cluster.nodeGroups()) {
            groups.add(group.name());
            zones.addAll(group.zones());
            zoneOf(group.node()).ifPresent(zones::add);
        }
        cluster.nodes().forEach(node -> zoneOf(node.spec()).ifPresent(zones::add));
    }

    /** In order of time, and those of one time as they are written. */
    List<Event> read(Value events, Duration end) {
        List<Timed> timed = events.items().stream()
                .map(entry -> new Timed(entry.get("at").parse(Durations::parse), entry))
                .sorted(Comparator.comparing(Timed::at))
                .toList();
        List<Event> read = new ArrayList<>(timed.size());
        for (Timed one : timed) {
            Event event = event(one.at(), action(one.entry()));
            if (one.at().compareTo(end) <= 0) {
                read.add(event);
            } else {
                warnings.add(
                        TimelineWarning.EVENT_AFTER_END,
                        one.entry().get("at").location(),
                        "is after the end of the simulation, so the event does not happen");
            }
        }
        return read;
    }

    private static Value action(Value entry) {
        List<Value> actions = entry.entries().stream()
                .filter(field -> field.isPresent() && !field.key().equals("at"))
                .toList();
        if (actions.isEmpty()) {
            throw entry.error("says when, but not what; add one of " + String.join(", ", ACTIONS));
        }
        if (actions.size() > 1) {
            throw actions.get(1)
                    .error("an event has one action, and this one already has "
                            + actions.get(0).key() + "; write two events with the same at");
        }
        return actions.get(0);
    }

    private Event event(Duration at, Value action) {
        return switch (action.key()) {
            case "scale" -> scale(at, action);
            case "outOfCapacity" ->
                new Event.OutOfCapacity(
                        at, group(action), lasting(action), action.get("silent").booleanOr(false), offerings(action));
            case "interrupt" ->
                new Event.Interrupt(
                        at,
                        group(action),
                        action.get("nodes").optional(Value::intValue).orElse(1),
                        action.get("notice").optional(notice -> notice.parse(Durations::parse)));
            case "zoneOutage" -> new Event.ZoneOutage(at, zone(action.get("zone")), lasting(action));
            case "price" -> prices.read(at, group(action), offerings(action), action);
            case "apply" -> manifests.apply(at, action);
            case "delete" -> manifests.delete(at, action);
            default -> throw new IllegalStateException("the format has no action " + action.key());
        };
    }

    private Event scale(Duration at, Value action) {
        Ref workload = manifests.present().findScalable(action.get("workload"));
        manifests.touch(workload);
        return new Event.Scale(at, workload, action.get("replicas").intValue());
    }

    private String group(Value action) {
        Set<String> owners = new TreeSet<>(groups);
        for (NodePoolEvents autoscaler : autoscalers) {
            autoscaler.poolNames().forEach(pool -> owners.add(NodeOwner.nameOfPool(pool, groups)));
        }
        return known(
                owners.size() > groups.size() ? "node group or NodePool" : "node group",
                action.get("nodeGroup"),
                owners);
    }

    /** The part of a NodePool that an action concerns. A node group has one kind of machine, and no parts. */
    private OfferingFilter offerings(Value action) {
        String owner = group(action);
        for (String key : List.of("instanceTypes", "zones", "capacityTypes")) {
            Value names = action.get(key);
            if (names.isPresent() && groups.contains(owner)) {
                throw names.error("is for a NodePool, and " + owner + " is a node group");
            }
            if (names.isPresent() && names.itemsOrSelf().isEmpty()) {
                throw names.error("is empty; leave it out to mean all");
            }
        }
        for (NodePoolEvents autoscaler : autoscalers) {
            autoscaler.poolNames().stream()
                    .filter(pool -> NodeOwner.nameOfPool(pool, groups).equals(owner))
                    .forEach(pool -> autoscaler.expectOfferings(pool, action));
        }
        return new OfferingFilter(
                texts(action.get("instanceTypes")), texts(action.get("zones")), texts(action.get("capacityTypes")));
    }

    private static List<String> texts(Value names) {
        return names.isPresent() ? names.itemsOrSelf().stream().map(Value::text).toList() : List.of();
    }

    private String zone(Value name) {
        for (NodePoolEvents autoscaler : autoscalers) {
            if (!zones.contains(name.text()) && !autoscaler.poolNames().isEmpty()) {
                autoscaler.expectZone(name, zones);
                return name.text();
            }
        }
        return known("zone", name, zones);
    }

    private static String known(String what, Value name, Set<String> known) {
        if (!known.contains(name.text())) {
            throw name.error("there is no " + what + " " + name.text()
                    + (known.isEmpty() ? "; no node or node group has one" : Suggestions.hint(name.text(), known)));
        }
        return name.text();
    }

    private static Optional<Duration> lasting(Value action) {
        return action.get("for").optional(value -> value.parse(Durations::parse));
    }

    private static Optional<String> zoneOf(NodeSpec spec) {
        return Optional.ofNullable(spec.labels().get(Labels.ZONE));
    }
}
