package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a cluster's groups into entries of {@code nodeGroups}, and notes its assumptions. */
final class NodeGroupDrafts {
    private final List<DumpedNode> nodes;
    private final List<InferredGroup> groups;
    private final List<InferredGroup> autoscaled;
    private final EmptyGroups empty;
    private final GroupSizes sizes;
    private final boolean byId;
    private final List<NodeGroupDraft> leftOut = new ArrayList<>();
    private final List<String> guessed = new ArrayList<>();
    private final List<String> assumedIds = new ArrayList<>();

    /**
     * Takes the cluster.
     *
     * @param nodes all that a group may hold
     * @param groups all of the cluster's, of which {@code autoscaled} are a part
     * @param byId whether to name groups as the autoscaler does
     */
    NodeGroupDrafts(
            List<DumpedNode> nodes,
            List<InferredGroup> groups,
            List<InferredGroup> autoscaled,
            EmptyGroups empty,
            GroupSizes sizes,
            boolean byId) {
        this.nodes = nodes;
        this.groups = groups;
        this.autoscaled = autoscaled;
        this.empty = empty;
        this.sizes = sizes;
        this.byId = byId;
    }

    /** One for each group whose machine is known, under a name that is not among {@code taken}. */
    List<NodeGroupDraft> list(Collection<String> taken, Consumer<Diagnostic> notes) {
        List<NodeGroupDraft> list = new ArrayList<>();
        List<InferredGroup> known = new ArrayList<>();
        Set<GroupDescription> managed =
                autoscaled.stream().map(InferredGroup::description).collect(Collectors.toSet());
        for (InferredGroup group : groups) {
            boolean fixed = !managed.contains(group.description());
            // Where there is no dump to hold its nodes, a group that is not autoscaled stands as one of a fixed size.
            if (fixed && (!group.nodes().isEmpty() || sizes.currentSize(group) == 0)) {
                continue;
            }
            Optional<NodeGroupDraft> usable =
                    group.nodes().isEmpty() ? empty.groupDraft(group, groups) : Optional.of(withNodes(group));
            NodeGroupDraft groupDraft = usable.orElseGet(() -> EmptyGroups.outline(group));
            groupDraft.id = group.id();
            groupDraft.options = group.description().options();
            if (fixed) {
                sizes.fixSize(groupDraft, group);
            } else {
                sizes.apply(groupDraft, group);
            }
            if (usable.isPresent()) {
                list.add(groupDraft);
                known.add(group);
            } else {
                leftOut.add(groupDraft);
            }
        }

        Map<String, Long> countByName =
                list.stream().collect(Collectors.groupingBy(groupDraft -> groupDraft.name, Collectors.counting()));
        Set<String> names = new HashSet<>(taken);
        for (int i = 0; i < list.size(); i++) {
            name(list.get(i), known.get(i), countByName.getOrDefault(list.get(i).name, 0L) > 1, names);
        }
        NameLists.note(
                notes,
                InferenceWarning.GROUPED_BY_SHAPE,
                guessed,
                "no pool label says which group some nodes are in, so like machines are assumed to be one: ");
        if (!assumedIds.isEmpty()) {
            notes.accept(InferenceWarning.GROUP_IDS_ASSUMED.of(
                    "the priority expander matches the autoscaler's own names for the groups, which are not in the"
                            + " input; assumed are " + NameLists.abbreviate(assumedIds)
                            + ". The status ConfigMap has the real ones"));
        }
        empty.report(notes);
        sizes.report(notes);
        return list;
    }

    /** The outlines of the groups that {@link #list} left out. */
    List<NodeGroupDraft> leftOut() {
        return leftOut;
    }

    private void name(NodeGroupDraft groupDraft, InferredGroup group, boolean nameIsShared, Set<String> taken) {
        String wanted = groupDraft.name;
        if (byId) {
            Optional<String> cluster = group.templateNode()
                    .flatMap(node -> node.label(NodePoolLabel.EKSCTL_CLUSTER))
                    .or(() -> group.description().first(FoundGroup::cluster));
            wanted = group.id()
                    .or(() -> group.pool().flatMap(pool -> pool.likelyId(cluster)))
                    .orElse(wanted);
        } else if (nameIsShared && !group.isGuessed() && group.zones().size() == 1) {
            wanted += "-" + group.zones().get(0);
        }
        groupDraft.name = wanted;
        for (int number = 2; !taken.add(groupDraft.name); number++) {
            groupDraft.name = wanted + "-" + number;
        }
        if (group.isGuessed()) {
            guessed.add(groupDraft.name);
        }
        if (byId && group.id().isEmpty()) {
            assumedIds.add(groupDraft.name);
        }
    }

    private NodeGroupDraft withNodes(InferredGroup group) {
        NodeGroupDraft groupDraft = new NodeGroupDraft(group.shortName());
        DumpedNode templateNode = group.templateNode().orElseThrow();
        int count = group.nodes().size();
        List<String> shapes =
                group.nodes().stream().map(DumpedNode::shapeName).distinct().toList();
        groupDraft.comments.add(count + (count == 1 ? " node" : " nodes") + " in the input ("
                + NameLists.abbreviate(shapes) + "). A new node is a copy of " + templateNode.name() + ".");
        selector(group)
                .ifPresentOrElse(
                        selector -> groupDraft.selector = selector,
                        () -> groupDraft.nodes =
                                group.nodes().stream().map(DumpedNode::name).toList());
        groupDraft.zones = group.zones().size() > 1 ? group.zones() : List.of();
        groupDraft.spot = !templateNode.spec().spot()
                && group.description().first(FoundGroup::spot).orElse(false);
        // On AWS the autoscaler adds to its copy those resources of the group's tags that the node lacks.
        Map<String, Long> lacking =
                new TreeMap<>(EmptyGroups.taggedResources(group).asMap());
        lacking.keySet().removeIf(templateNode.spec().capacity()::has);
        groupDraft.capacity =
                group.description().isFrom(FoundGroup.Origin.MACHINES) ? Resources.NONE : Resources.of(lacking);
        if (group.nodes().stream().noneMatch(node -> node.object().ready())) {
            groupDraft.template = EmptyGroups.template(group);
        }
        return groupDraft;
    }

    /** The fewest labels that the group's nodes have, and no other node. */
    private Optional<Map<String, String>> selector(InferredGroup group) {
        DumpedNode templateNode = group.templateNode().orElseThrow();
        String key = templateNode.pool().map(NodePoolLabel::label).orElse(Labels.INSTANCE_TYPE);
        if (templateNode.pool().isEmpty() && templateNode.groupId().isPresent()) {
            // Only an annotation ties such a node to its group, and the next node of its type may be another's.
            return Optional.empty();
        }
        if (templateNode.pool().isEmpty()
                && templateNode.object().providerId().isPresent()
                && templateNode.provider().cloud().isEmpty()) {
            // A stated type would be looked up in a catalogue, where another cloud's machine may have its name.
            return Optional.empty();
        }
        // A GKE pool may come to have nodes in further zones, which are other groups.
        Stream<List<String>> choices = key.equals(NodePoolLabel.GKE)
                ? Stream.of(List.of(key, Labels.ZONE), List.of(key))
                : Stream.of(List.of(key), List.of(key, Labels.ZONE));
        return choices.filter(keys -> keys.stream().allMatch(templateNode::isIn))
                .<Map<String, String>>map(keys -> {
                    Map<String, String> labels =
                            new TreeMap<>(templateNode.spec().labels());
                    labels.keySet().retainAll(keys);
                    return labels;
                })
                .filter(labels -> group.nodes().stream().allMatch(node -> node.has(labels))
                        && nodes.stream().filter(node -> node.has(labels)).count()
                                == group.nodes().size())
                .findFirst();
    }
}
