package dev.bellows.simulator.engine.placement;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.VolumeLimits;
import dev.bellows.simulator.model.VolumeResource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The nodes and the pods on them. Between {@link #fork()} and {@link #revert()} every change is a what-if; forks nest.
 * Registering nodes and bringing in new shapes happen outside forks.
 */
public final class ClusterState {
    private record ShapeKey(PodShape spec, boolean terminating) {}

    private enum Change {
        PLACED,
        EVICTED,
        ADDED_TRIAL,
        HID
    }

    /** {@code index} is where an evicted pod stood, so that a what-if leaves no trace even in the order of pods. */
    private record Undo(
            Change change, NodeState node, @Nullable PodBatch pod, int index) {}

    private final List<NodeState> nodes = new ArrayList<>();
    private final ResourceIndex resources = new ResourceIndex();
    private final NodeConditions conditions = new NodeConditions();
    private final Topology topology;
    private final Map<NodeSpec, NodeKind> kinds = new HashMap<>();
    private final Map<ShapeKey, CompiledShape> shapes = new HashMap<>();

    /** Readers share equal shapes, and comparing identities is far cheaper than hashing one. */
    private final IdentityHashMap<PodShape, CompiledShape> seen = new IdentityHashMap<>();

    private final IdentityHashMap<PodShape, CompiledShape> seenTerminating = new IdentityHashMap<>();

    private final List<Undo> log = new ArrayList<>();
    private final IntArrayList forks = new IntArrayList();

    /** For each fork, the id of its first trial node. */
    private final IntArrayList firstIds = new IntArrayList();

    private final VolumeLimits volumeLimits;
    private final boolean trialsHaveVolumeLimits;
    private int nextId;

    /** A state whose nodes take any number of volumes. */
    public ClusterState(Map<String, Map<String, String>> namespaceLabels) {
        this(namespaceLabels, VolumeLimits.NONE, false);
    }

    /**
     * A state whose registered nodes have volume limits.
     *
     * @param trialsHaveVolumeLimits whether trial nodes do too; the autoscaler's templates have no CSINode by default
     */
    public ClusterState(
            Map<String, Map<String, String>> namespaceLabels,
            VolumeLimits volumeLimits,
            boolean trialsHaveVolumeLimits) {
        this.volumeLimits = volumeLimits;
        this.trialsHaveVolumeLimits = trialsHaveVolumeLimits;
        topology = new Topology(namespaceLabels, conditions, nodes);
    }

    /** Brings in many shapes at once, which is cheaper than meeting them one by one in {@link #shape}. */
    public void declare(List<PodShape> specs) {
        List<CompiledShape> fresh = new ArrayList<>();
        for (PodShape spec : specs) {
            seen.computeIfAbsent(spec, unused -> intern(spec, false, fresh));
        }
        topology.add(fresh);
    }

    public CompiledShape shape(PodShape spec) {
        CompiledShape known = seen.get(spec);
        if (known != null) {
            return known;
        }
        declare(List.of(spec));
        return Objects.requireNonNull(seen.get(spec));
    }

    /** The shape of a pod that is being deleted. */
    public CompiledShape terminatingShape(PodShape spec) {
        return seenTerminating.computeIfAbsent(spec, unused -> {
            List<CompiledShape> fresh = new ArrayList<>();
            CompiledShape shape = intern(spec, true, fresh);
            topology.add(fresh);
            return shape;
        });
    }

    private CompiledShape intern(PodShape spec, boolean terminating, List<CompiledShape> fresh) {
        return shapes.computeIfAbsent(new ShapeKey(spec, terminating), unused -> {
            requireNoFork();
            CompiledShape shape = new CompiledShape(spec, terminating, resources, conditions);
            fresh.add(shape);
            return shape;
        });
    }

    /** Tells the pods that a term of that owner selects. */
    public Predicate<CompiledShape> podMatcher(PodShape owner, PodAffinityTerm term) {
        return topology.podMatcher(owner, term);
    }

    /** Tells the nodes that an affinity selects. It remembers its answers, so keep it. */
    public Predicate<NodeState> nodeMatcher(NodeAffinity affinity) {
        return new NodeCondition(new NodeCondition.Rules(Optional.empty(), List.of(affinity)))::passes;
    }

    /** From now on, keeps every pod that lists the volume to those nodes. */
    public void tieVolume(String name, NodeAffinity reach) {
        requireNoFork();
        conditions.tieVolume(name, reach);
        for (CompiledShape shape : shapes.values()) {
            if (shape.volumes.stream().anyMatch(volume -> volume.name().equals(name))) {
                shape.readVolumes(conditions);
            }
        }
    }

    /** An empty total, for this state's nodes and shapes. */
    public RequestTotal newRequestTotal() {
        return new RequestTotal(resources);
    }

    public NodeKind kind(NodeSpec spec) {
        NodeSpec shared = spec;
        if (spec.labels().containsKey(Labels.HOSTNAME)) {
            Map<String, String> labels = new TreeMap<>(spec.labels());
            labels.remove(Labels.HOSTNAME);
            shared = spec.toBuilder().labels(labels).build();
        }
        return kinds.computeIfAbsent(shared, key -> new NodeKind(kinds.size(), key, resources));
    }

    /** The registered nodes in order of registration; a live view that must not be changed. */
    public List<NodeState> nodes() {
        return nodes;
    }

    public NodeState register(String name, NodeSpec spec) {
        return register(name, spec, false);
    }

    /** Makes the domains of such a node, other than its host, count for spread constraints though it does not exist. */
    public NodeState registerPlaceholder(NodeSpec spec) {
        return register(NodeState.UNNAMED, spec, true);
    }

    private NodeState register(String name, NodeSpec spec, boolean placeholder) {
        requireNoFork();
        NodeState node =
                new NodeState(nextId++, kind(spec), name, spec.labels().getOrDefault(Labels.HOSTNAME, name), 0);
        node.placeholder = placeholder;
        VolumeLimits.OfNode known = volumeLimits.nodes().get(name);
        node.volumeLimits = known != null ? known.limits() : limitsOfNew(node.kind);
        nodes.add(node);
        topology.account(node, 1);
        return node;
    }

    Map<VolumeResource, Long> limitsOfNew(NodeKind kind) {
        if (kind.volumeLimits == null) {
            kind.volumeLimits = volumeLimits.nodes().isEmpty() ? Map.of() : volumeLimits.ofNewNode(kind.spec());
        }
        return kind.volumeLimits;
    }

    /** Removes a node, with any pods that are still on it. */
    public void unregister(NodeState node) {
        requireNoFork();
        topology.account(node, -1);
        nodes.remove(node);
        node.open = false;
    }

    /** Adds an empty node that lasts until the current fork ends. It is not among {@link #nodes()}. */
    public NodeState addTrial(NodeKind kind) {
        return addTrial(kind, NodeState.UNNAMED, NodeState.UNNAMED);
    }

    private NodeState addTrial(NodeKind kind, String name, String hostname) {
        if (forks.isEmpty()) {
            throw new IllegalStateException("a trial node needs a fork");
        }
        NodeState node = new NodeState(nextId++, kind, name, hostname, forks.size());
        if (trialsHaveVolumeLimits) {
            node.volumeLimits = limitsOfNew(kind);
        }
        if (topology.hasDomains()) {
            topology.account(node, 1);
            log.add(new Undo(Change.ADDED_TRIAL, node, null, 0));
        }
        return node;
    }

    /** Adds an empty trial twin of a node, with one more taint; null if no rule could tell that it is there. */
    public @Nullable NodeState addTwin(NodeState node, Taint taint) {
        if (!topology.hasDomains()) {
            return null;
        }
        List<Taint> taints = new ArrayList<>(node.kind.spec().taints());
        taints.add(taint);
        return addTrial(kind(node.kind.spec().toBuilder().taints(taints).build()), node.name(), node.hostname);
    }

    /** Until the fork is reverted, the node and its pods count in no topology. It stays among {@link #nodes()}. */
    public void hide(NodeState node) {
        topology.account(node, -1);
        log.add(new Undo(Change.HID, node, null, 0));
    }

    /** Puts one pod of the batch on the node, whether or not it fits. */
    public void place(PodBatch pod, NodeState node) {
        CompiledShape shape = pod.shape();
        node.account(shape, 1);
        if (node.depth > 0 && node.depth == forks.size() && shape.countedIn.length == 0) {
            // The node goes when this fork ends, and the pod leaves no trace elsewhere: nothing to undo.
            return;
        }
        Topology.account(shape, node, 1);
        node.pods.add(pod);
        if (!forks.isEmpty()) {
            log.add(new Undo(Change.PLACED, node, pod, 0));
        }
    }

    /** Puts so many pods of the batch on the node, whether or not they fit. */
    public void place(PodBatch pods, NodeState node, int count) {
        if (count > 0
                && node.depth > 0
                && node.depth == forks.size()
                && pods.shape().isPlain()) {
            node.account(pods.shape(), count);
            return;
        }
        for (int i = 0; i < count; i++) {
            place(pods, node);
        }
    }

    /** Takes one pod of the batch off a registered node. */
    public void evict(PodBatch pod, NodeState node) {
        int index = node.pods.lastIndexOf(pod);
        removePod(node, index);
        if (!forks.isEmpty()) {
            log.add(new Undo(Change.EVICTED, node, pod, index));
        }
    }

    public void fork() {
        forks.add(log.size());
        firstIds.add(nextId);
    }

    /** Ends the innermost fork and leaves its changes to the one around it. Its trial nodes must have been hidden. */
    public void commit() {
        forks.removeLast();
        firstIds.removeLast();
        if (forks.isEmpty()) {
            log.clear();
        }
    }

    /** Ends the innermost fork and undoes its changes. */
    public void revert() {
        int mark = forks.removeLast();
        nextId = firstIds.removeLast();
        while (log.size() > mark) {
            Undo undo = log.remove(log.size() - 1);
            NodeState node = undo.node();
            switch (undo.change()) {
                case PLACED -> removePod(node, node.pods.size() - 1);
                case EVICTED -> putBack(Objects.requireNonNull(undo.pod()), node, undo.index());
                case HID -> topology.account(node, 1);
                case ADDED_TRIAL -> topology.account(node, -1);
            }
        }
    }

    private static void removePod(NodeState node, int index) {
        CompiledShape shape = node.pods.remove(index).shape();
        node.account(shape, -1);
        Topology.account(shape, node, -1);
    }

    private static void putBack(PodBatch pod, NodeState node, int index) {
        node.pods.add(index, pod);
        node.account(pod.shape(), 1);
        Topology.account(pod.shape(), node, 1);
    }

    private void requireNoFork() {
        if (!forks.isEmpty()) {
            throw new IllegalStateException("not allowed inside a what-if");
        }
    }
}
