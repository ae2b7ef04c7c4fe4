package dev.bellows.simulator.controllers.karpenter.state;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.VolumeLimits;
import dev.bellows.simulator.model.VolumeResource;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All the nodes that Karpenter sees, its own or not, and the DaemonSets that will run on new ones. */
public final class KarpenterCluster {
    private final Map<String, Map<String, String>> namespaceLabels;
    private final Set<StateNode> nodes = new LinkedHashSet<>();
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
        markChanged();
    }

    public void remove(StateNode node) {
        nodes.remove(node);
        markChanged();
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
