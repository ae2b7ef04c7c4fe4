package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.model.Labels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cluster's nodes in the order in which pods try them. It is kept between passes, each of which undoes its changes. */
final class ExistingNodes {
    /** A search skips so many nodes at a time if none of them has the cpu or the memory. */
    private static final int BLOCK = 32;

    private static final Comparator<ExistingNode> ORDER = Comparator.comparing(
                    (ExistingNode each) -> !each.node.isInitialized())
            .thenComparing(each -> each.node.name());

    private final KarpenterCluster cluster;
    private final ResourceNumbers resources;
    private final KarpenterPods pods;
    private final PlaceRequirements.Table labels = new PlaceRequirements.Table(null);
    private final Map<StateNode, ExistingNode> all = new LinkedHashMap<>();
    private final List<ExistingNode> inOrder = new ArrayList<>();
    private final Map<String, PoolUsage> usage = new HashMap<>();
    private final List<KarpenterPod> indexed = new ArrayList<>();
    private List<DaemonOverhead> daemons = List.of();
    private long clusterVersion = -1;
    private long layoutVersion;
    private long podsVersion;
    private long indexedVersion = -1;
    private int nextHost;

    // Copies of each node's room, side by side for the search. The cpu is -1 where there is no slot.
    private long[] cpu = {};
    private long[] memory = {};
    private long[] blockCpu = {};
    private long[] blockMemory = {};

    private final List<ExistingNode> excluded = new ArrayList<>();
    private final List<ExistingNode> used = new ArrayList<>();

    /** Nodes to which the pass has added a requirement on a label that they lack, so that they now seem to have it. */
    private final BitSet relabelled = new BitSet();

    ExistingNodes(KarpenterCluster cluster, ResourceNumbers resources, KarpenterPods pods) {
        this.cluster = cluster;
        this.resources = resources;
        this.pods = pods;
    }

    void setDaemons(List<DaemonOverhead> value) {
        daemons = value;
        all.values().forEach(node -> node.expect(value));
        clusterVersion = -1;
    }

    /** Catches up with the cluster. */
    void refresh() {
        if (clusterVersion == cluster.version()) {
            return;
        }
        clusterVersion = cluster.version();
        boolean moved = all.keySet().retainAll(cluster.nodes());
        boolean changed = false;
        for (StateNode state : cluster.nodes()) {
            ExistingNode node = all.computeIfAbsent(state, this::newNode);
            moved |= state.isDeleting() != (node.position < 0);
            changed |= node.refresh(pods);
        }
        if (moved) {
            layOut();
        }
        if (moved || changed) {
            podsVersion++;
            copyRoom();
        }
    }

    private ExistingNode newNode(StateNode state) {
        Requirements own = Requirements.ofLabels(state.spec().labels()).without(Labels.HOSTNAME);
        ExistingNode node =
                new ExistingNode(nextHost++, state, labels.of(own), resources, cluster.attachLimitsOf(state));
        node.expect(daemons);
        return node;
    }

    private void layOut() {
        layoutVersion++;
        inOrder.removeIf(node -> !all.containsKey(node.node) || node.node.isDeleting());
        for (ExistingNode node : all.values()) {
            if (node.node.isDeleting()) {
                node.position = -1;
            } else if (node.position < 0) {
                inOrder.add(node);
            }
        }
        inOrder.sort(ORDER);
        for (int position = 0; position < inOrder.size(); position++) {
            inOrder.get(position).position = position;
        }
        usage.clear();
    }

    private void copyRoom() {
        cpu = new long[inOrder.size()];
        memory = new long[inOrder.size()];
        blockCpu = new long[inOrder.size() / BLOCK + 1];
        blockMemory = new long[blockCpu.length];
        for (ExistingNode node : inOrder) {
            copyRoom(node);
            int block = node.position / BLOCK;
            blockCpu[block] = Math.max(blockCpu[block], cpu[node.position]);
            blockMemory[block] = Math.max(blockMemory[block], memory[node.position]);
        }
    }

    private void copyRoom(ExistingNode node) {
        cpu[node.position] = node.room[ResourceNumbers.PODS] > 0 ? node.room[ResourceNumbers.CPU] : -1;
        memory[node.position] = node.room[ResourceNumbers.MEMORY];
    }

    /** Brings {@link KarpenterPod#boundTo} up to date, which only topology rules need. */
    void indexBoundPods() {
        if (indexedVersion == podsVersion) {
            return;
        }
        indexedVersion = podsVersion;
        indexed.forEach(pod -> pod.boundTo.clear());
        indexed.clear();
        for (ExistingNode node : all.values()) {
            for (KarpenterPod pod : node.bound()) {
                if (pod.boundTo.isEmpty()) {
                    indexed.add(pod);
                }
                pod.boundTo.add(node);
            }
        }
    }

    /** Changes whenever {@link #inOrder} does. */
    long layoutVersion() {
        return layoutVersion;
    }

    /** Changes with that, and with the bound pods. */
    long podsVersion() {
        return podsVersion;
    }

    /** Those that are not deleting. */
    List<ExistingNode> inOrder() {
        return inOrder;
    }

    ExistingNode of(StateNode state) {
        return Objects.requireNonNull(all.get(state), () -> state + " is not in the cluster");
    }

    /** What a pool's nodes take of its limits in this pass. */
    PoolUsage usageOf(NodePool pool) {
        if (pool.limits().asMap().isEmpty()) {
            return new PoolUsage(pool);
        }
        PoolUsage known = usage.get(pool.name());
        if (known == null || !known.hasLimitsOf(pool)) {
            known = new PoolUsage(pool);
            known.count(inOrder, 1);
            usage.put(pool.name(), known);
        }
        PoolUsage copy = known.copy();
        copy.count(excluded, -1);
        return copy;
    }

    /** Until {@link #undo}, treats the node as deleting. */
    void exclude(StateNode state) {
        ExistingNode node = of(state);
        if (node.position >= 0 && !excluded.contains(node)) {
            excluded.add(node);
            cpu[node.position] = -1;
        }
    }

    List<ExistingNode> excluded() {
        return excluded;
    }

    /** Those that the pass has given pods. */
    List<ExistingNode> used() {
        return used;
    }

    /** Puts the pod on the first node that passes, and returns that or null. */
    @Nullable
    ExistingNode place(PodAttempt attempt, int position) {
        BitSet allowed = attempt.variant.nodeRules.among(this);
        int from = attempt.firstNode;
        if (!relabelled.isEmpty()) {
            allowed = (BitSet) allowed.clone();
            allowed.or(relabelled);
            from = Math.min(from, relabelled.nextSetBit(0));
        }
        ResourceNumbers.Requests requests = attempt.pod.requests;
        int at = nextWithRoom(allowed, from, requests);
        attempt.firstNode = at < 0 ? cpu.length : at;
        for (; at >= 0; at = nextWithRoom(allowed, at + 1, requests)) {
            ExistingNode node = inOrder.get(at);
            if (attempt.tryPlace(node, position)) {
                if (node.placed.size() == 1) {
                    used.add(node);
                }
                if (node.requirements != node.labels) {
                    relabelled.set(at);
                }
                copyRoom(node);
                return node;
            }
        }
        return null;
    }

    private int nextWithRoom(BitSet allowed, int from, ResourceNumbers.Requests requests) {
        int at = allowed.nextSetBit(from);
        while (at >= 0) {
            int block = at / BLOCK;
            int end = Math.min(cpu.length, (block + 1) * BLOCK);
            if (blockCpu[block] >= requests.cpu && blockMemory[block] >= requests.memory) {
                for (; at < end; at++) {
                    if (cpu[at] >= requests.cpu
                            && memory[at] >= requests.memory
                            && allowed.get(at)
                            && inOrder.get(at).hasRoomFor(requests)) {
                        return at;
                    }
                }
            }
            at = allowed.nextSetBit(end);
        }
        return -1;
    }

    /** Ends a pass. */
    void undo() {
        used.forEach(ExistingNode::reset);
        used.forEach(this::copyRoom);
        excluded.forEach(this::copyRoom);
        used.clear();
        excluded.clear();
        relabelled.clear();
    }
}
