package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.ScenarioPrices;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.inference.PerNodeLabels;
import dev.bellows.scenarios.inference.UnmanagedNodes;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the input's nodes to the Scenario's groups, and the groups what their nodes imply. */
final class NodeGrouping {
    private static final Pattern OWN_NAME = Pattern.compile("(.+)-(0|[1-9][0-9]{0,8})");

    /** A node that a group's {@code size} makes. */
    private record OwnNode(String group, int index) {}

    private final Map<String, GroupSpec> specs = new LinkedHashMap<>();
    private final ScenarioPrices prices;
    private final Platform platform;
    private final Warnings warnings;
    private final Map<UnmanagedNodes, List<String>> unmanaged = new EnumMap<>(UnmanagedNodes.class);

    NodeGrouping(List<GroupSpec> groups, ScenarioPrices prices, Platform platform, Warnings warnings) {
        this.platform = platform;
        this.prices = prices;
        this.warnings = warnings;
        groups.forEach(group -> specs.put(group.name(), group));
    }

    /** The inventory's cluster, with the groups, and with each node in the group that it belongs to. */
    Cluster cluster(Inventory inventory, OtherNodeAutoscalers others) {
        Map<String, Node> selected = new HashMap<>();
        Map<String, List<Node>> dumped = new HashMap<>();
        Set<String> withModel = new HashSet<>();
        for (NodeObject object : inventory.nodes()) {
            Optional<UnmanagedNodes> sort = object.hasCapacity() ? UnmanagedNodes.of(object) : Optional.empty();
            Optional<String> group = object.hasCapacity() && sort.isEmpty() ? selectingGroup(object) : Optional.empty();
            if (object.hasCapacity() && others.manage(object)) {
                selected.put(object.name(), object.toNode());
            } else if (sort.isPresent()) {
                selected.put(object.name(), sort.get().node(object));
                unmanaged
                        .computeIfAbsent(sort.get(), unused -> new ArrayList<>())
                        .add(object.name());
            } else if (group.isPresent()) {
                Node node = object.toNode().toBuilder().group(group.get()).build();
                selected.put(node.name(), node);
                List<Node> models = dumped.computeIfAbsent(group.get(), name -> new ArrayList<>());
                // The first is the one that new nodes are copies of.
                models.add(
                        object.isFitTemplate() && withModel.add(group.get()) ? 0 : models.size(),
                        PerNodeLabels.without(object, node));
            }
        }
        unmanaged.forEach((sort, names) -> warnings.add(sort.warning(names)));
        Map<String, NodeGroup> groups = new LinkedHashMap<>();
        specs.forEach((name, spec) ->
                groups.put(name, spec.toGroup(dumped.getOrDefault(name, List.of()), prices, platform, warnings)));
        List<Node> nodes = new ArrayList<>();
        for (NodeObject object : inventory.nodes()) {
            Optional.ofNullable(selected.get(object.name()))
                    .or(() -> unselected(object, groups, others.havePools()))
                    .ifPresent(nodes::add);
        }
        Cluster cluster = inventory
                .toCluster()
                .nodeGroups(List.copyOf(groups.values()))
                .nodes(nodes)
                .build();
        warnOfMissingNodes(cluster, inventory.nodeReferences());
        UnlikeNodes.warn(cluster, warnings);
        return cluster;
    }

    private Optional<String> selectingGroup(NodeObject object) {
        Map<String, String> labels = object.toNode().spec().labels();
        List<GroupSpec> groups = specs.values().stream()
                .filter(group -> group.selects(object.name(), labels))
                .toList();
        if (groups.size() > 1) {
            throw groups.get(1)
                    .field("nodeSelector")
                    .error("selects node " + object.name() + ", and so does that of "
                            + groups.get(0).name() + "; a node is in one group");
        }
        return groups.stream().findFirst().map(GroupSpec::name);
    }

    private Optional<Node> unselected(NodeObject object, Map<String, NodeGroup> groups, boolean besideOtherAutoscaler) {
        Optional<OwnNode> own = ownNode(object.name());
        if (own.isPresent()) {
            return Optional.of(
                    object.addTo(Objects.requireNonNull(groups.get(own.get().group()))
                            .ownNode(own.get().index())));
        }
        if (!object.hasCapacity()) {
            warnings.add(
                    InputWarning.NODE_WITHOUT_CAPACITY,
                    object.location(),
                    "is left out: it has no status.capacity, and is not named like a node that a group's size makes (NAME-0, NAME-1, ...)");
            return Optional.empty();
        }
        // Another autoscaler needs a few nodes that it does not manage, to run on.
        if (!besideOtherAutoscaler || !specs.isEmpty()) {
            warnings.add(
                    InputWarning.NODE_IN_NO_GROUP,
                    object.location(),
                    "is in no node group, and so is not autoscaled; a group's nodeSelector says which nodes are its own");
        }
        return Optional.of(object.toNode());
    }

    private Optional<OwnNode> ownNode(String name) {
        Matcher parts = OWN_NAME.matcher(name);
        GroupSpec group = parts.matches() ? specs.get(parts.group(1)) : null;
        if (group == null) {
            return Optional.empty();
        }
        int index = Integer.parseInt(parts.group(2));
        return index < group.size().orElse(0) ? Optional.of(new OwnNode(group.name(), index)) : Optional.empty();
    }

    private void warnOfMissingNodes(Cluster cluster, Map<String, Location> references) {
        Set<String> names = new HashSet<>();
        Map<String, Integer> given = new HashMap<>();
        for (Node node : cluster.nodes()) {
            names.add(node.name());
            node.group().ifPresent(group -> given.merge(group, 1, Integer::sum));
        }
        for (NodeGroup group : cluster.nodeGroups()) {
            int toMake = group.size() - given.getOrDefault(group.name(), 0);
            for (int i = 0; toMake > 0; i++) {
                toMake -= names.add(group.name() + "-" + i) ? 1 : 0;
            }
        }
        references.forEach((node, place) -> {
            if (!names.contains(node)) {
                warnings.add(
                        InputWarning.NODE_MISSING,
                        "missing nodes",
                        place,
                        "node " + node + " is not in the input, so its pods are counted but take no room");
            }
        });
    }
}
