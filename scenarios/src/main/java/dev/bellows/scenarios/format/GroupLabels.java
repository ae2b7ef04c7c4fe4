package dev.bellows.scenarios.format;

import dev.bellows.pricing.allocatable.Regions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.CloudProvider;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The labels of a group's new node. An entry can state its instance type and its zone by a key of their own, or as a label. */
final class GroupLabels {
    private final Value entry;
    private final CatalogChoice catalogs;
    private final Warnings warnings;
    private final List<String> types;

    GroupLabels(Value entry, CatalogChoice catalogs, Warnings warnings) {
        this.entry = entry;
        this.catalogs = catalogs;
        this.warnings = warnings;
        types = instanceTypes(entry);
    }

    static List<String> instanceTypes(Value entry) {
        return stated(entry, "instanceType", "instanceTypes", Labels.INSTANCE_TYPE);
    }

    /** The region that a group's labels state or its zones show. */
    static Optional<String> statedRegion(Value entry) {
        return Optional.ofNullable(
                        NodeLabels.stable(entry.get("labels").textMap()).get(Labels.REGION))
                .or(() -> stated(entry, "zone", "zones", Labels.ZONE).stream()
                        .findFirst()
                        .flatMap(Regions::ofZone));
    }

    /** The stated zones, else those of the dumped nodes, with the copied node's first. */
    static List<String> zones(Value entry, NodeSpec sample, List<Node> dumped) {
        List<String> stated = stated(entry, "zone", "zones", Labels.ZONE);
        if (!stated.isEmpty()) {
            return stated;
        }
        return Stream.concat(Stream.of(sample), dumped.stream().map(Node::spec))
                .filter(node -> node.labels().containsKey(Labels.ZONE))
                .map(node -> node.labels().get(Labels.ZONE))
                .distinct()
                .toList();
    }

    /** The stated labels over those of a sample node, which is a copy of a dumped one or made of the machine type. */
    Map<String, String> over(NodeSpec sample, List<String> zones, boolean isCopy) {
        Value hostname = entry.at("labels", Labels.HOSTNAME);
        if (hostname.isPresent()) {
            throw hostname.error("each node has a hostname of its own, so a group cannot set it");
        }
        Map<String, String> labels = new TreeMap<>(sample.labels());
        labels.putAll(NodeLabels.stable(entry.get("nodeSelector").textMap()));
        labels.remove(Labels.HOSTNAME);
        if (!types.isEmpty()) {
            checkTypes(labels, sample);
            statedRegion(entry).or(catalogs::region).ifPresent(region -> labels.putIfAbsent(Labels.REGION, region));
        }
        if (zones.stream()
                        .flatMap(zone -> Regions.ofZone(zone).stream())
                        .distinct()
                        .count()
                > 1) {
            // No one region is true of all its nodes; each node's zone shows its own.
            labels.remove(Labels.REGION);
        }
        zones.stream().findFirst().ifPresent(zone -> {
            relabel(labels, Labels.ZONE, zone);
            catalogs.cloud()
                    .filter(cloud -> !isCopy)
                    .ifPresent(cloud -> labels.put(CloudProvider.of(cloud).diskZoneLabel(), zone));
        });
        labels.putAll(NodeLabels.stable(entry.get("labels").textMap()));
        // The group's zones give each node its own.
        labels.remove(Labels.ZONE);
        return labels;
    }

    /** Labels the node with its type where no catalogue has done so, and warns of what that leaves in doubt. */
    private void checkTypes(Map<String, String> labels, NodeSpec sample) {
        String sampled = sample.labels().get(Labels.INSTANCE_TYPE);
        if (sampled == null || types.stream().noneMatch(sampled::equalsIgnoreCase)) {
            relabel(labels, Labels.INSTANCE_TYPE, types.get(0));
            if (sampled != null && !entry.get("capacity").isPresent()) {
                warnings.add(
                        GroupWarning.GROUP_CAPACITY_GUESSED,
                        entry.location(),
                        "a new " + types.get(0) + " is taken to be as large as the group's " + sampled
                                + " in the input; state its capacity");
            }
        }
        for (String other : types.subList(1, types.size())) {
            if (catalogs.shape(types.get(0)).isPresent()
                    && catalogs.shape(other).isEmpty()) {
                warnings.add(
                        GroupWarning.GROUP_FURTHER_TYPE_UNKNOWN,
                        entry.get("instanceTypes").location(),
                        catalogs.unknown(other));
            }
        }
    }

    /** Sets a standard label, and with it the providers' labels that repeat it under their own prefix. */
    static void relabel(Map<String, String> labels, String standard, String value) {
        String suffix = standard.substring(standard.indexOf('/'));
        String before = labels.put(standard, value);
        labels.replaceAll((key, old) -> key.endsWith(suffix) && old.equals(before) ? value : old);
    }

    /** What may be stated by one key, by its plural, or by a label. */
    private static List<String> stated(Value entry, String one, String several, String labelKey) {
        if (entry.get(one).isPresent() && entry.get(several).isPresent()) {
            throw entry.get(several).error("give " + one + " or " + several + ", not both");
        }
        List<String> values = entry.get(one)
                .optional(value -> List.of(value.text()))
                .orElse(entry.get(several).textList());
        Value label = Stream.concat(
                        entry.get("labels").entries().stream(), entry.get("nodeSelector").entries().stream())
                .filter(stated ->
                        stated.isPresent() && NodeLabels.stable(stated.key()).equals(labelKey))
                .findFirst()
                .orElse(null);
        if (label == null) {
            return values;
        }
        if (!values.isEmpty() && !values.equals(List.of(label.text()))) {
            throw label.error(
                    "contradicts the group's " + one + " " + String.join(", ", values) + "; leave the label out");
        }
        return List.of(label.text());
    }
}
