package dev.bellows.simulator.controllers.karpenter.state;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.VolumeLimits;
import dev.bellows.simulator.model.VolumeResource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** All the nodes that Karpenter sees, its own or not, and the DaemonSets that will run on new ones. */
public final class KarpenterCluster {
    private final Map<String, Map<String, String>> namespaceLabels;
    private final Set<StateNode> nodes = new LinkedHashSet<>();

    /** The node of each of the latest versions. */
    private final List<StateNode> changed = new ArrayList<>();

    private List<DaemonSet> daemonSets;
    private VolumeLimits volumeLimits = VolumeLimits.NONE;
    private long version;

    /** With the input's namespaces, DaemonSets and volume limits, and no node yet. */
    public KarpenterCluster(Cluster input) {
        this(input.namespaceLabels(), input.daemonSets());
        volumeLimits = input.volumeLimits();
    }

    public KarpenterCluster(Map<String, Map<String, String>> namespaceLabels, List<DaemonSet> daemonSets) {
        this.namespaceLabels = namespaceLabels;
        this.daemonSets = List.copyOf(daemonSets);
    }

    public void add(StateNode node) {
        nodes.add(node);
        markChanged(node);
    }

    public void remove(StateNode node) {
        nodes.remove(node);
        markChanged(node);
    }

    public void setDaemonSets(List<DaemonSet> sets) {
        daemonSets = List.copyOf(sets);
        markChanged();
    }

    /**
     * To be called before the next pass whenever pods were bound or removed, or a node began or ceased deleting. That
     * pass then compares each node's pods with what it saw last; the passes after it cost only by the pods they place.
     */
    public void markChanged() {
        version++;
        changed.clear();
    }

    /** As {@link #markChanged()}, where no other node has changed, so that the next pass looks at no other. */
    public void markChanged(StateNode node) {
        if (changed.size() > nodes.size()) {
            // A look at every node is as quick.
            changed.clear();
        }
        version++;
        changed.add(node);
    }

    /**
     * Brings up to date a copy that was made at an earlier version.
     *
     * @param gone takes each of the known nodes that has left, and takes it out of them
     * @param mayHaveChanged then takes each node that is new or may have changed, perhaps more than once
     */
    public void catchUp(
            long earlier, Set<StateNode> known, Consumer<StateNode> gone, Consumer<StateNode> mayHaveChanged) {
        long changes = version - earlier;
        boolean listed = changes <= changed.size();
        List<StateNode> suspects =
                listed ? changed.subList(changed.size() - (int) changes, changed.size()) : List.copyOf(known);
        for (StateNode node : suspects) {
            if (!nodes.contains(node) && known.contains(node)) {
                gone.accept(node);
            }
        }
        (listed ? suspects.stream().filter(nodes::contains) : nodes.stream()).forEach(mayHaveChanged);
    }

    /** Rises with every change. */
    public long version() {
        return version;
    }

    /** In the order in which they were added; a live view. */
    public Collection<StateNode> nodes() {
        return Collections.unmodifiableSet(nodes);
    }

    /** How many volumes each driver can attach to the node. Karpenter knows of no limit until the node has registered. */
    public Map<VolumeResource, Long> attachLimitsOf(StateNode node) {
        if (volumeLimits.nodes().isEmpty() || node.node().isEmpty()) {
            return Map.of();
        }
        VolumeLimits.OfNode known = volumeLimits.nodes().get(node.name());
        Map<VolumeResource, Long> limits =
                new HashMap<>(known != null ? known.limits() : volumeLimits.ofNewNode(node.spec()));
        limits.keySet().removeIf(resource -> resource.kind() != VolumeResource.Kind.ATTACHMENTS);
        return limits;
    }

    public List<DaemonSet> daemonSets() {
        return daemonSets;
    }

    public Map<String, Map<String, String>> namespaceLabels() {
        return namespaceLabels;
    }
}
