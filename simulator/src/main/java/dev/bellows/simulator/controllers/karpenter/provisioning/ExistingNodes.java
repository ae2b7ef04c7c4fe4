package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.model.Labels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The cluster's nodes as passes see them. It is kept between passes, each of which undoes its changes. */
final class ExistingNodes {
    /** A node has begun to take pods or, with {@code sign} -1, has ceased to. */
    record Turnover(ExistingNode node, int sign) {}

    private final KarpenterCluster cluster;
    private final ResourceNumbers resources;
    private final KarpenterPods pods;
    private final PlaceRequirements.Table labels = new PlaceRequirements.Table(null);
    private final Map<StateNode, ExistingNode> all = new LinkedHashMap<>();
    private final NodeOrder order = new NodeOrder();
    private final SortedSet<ExistingNode> deleting = new TreeSet<>(Comparator.comparingInt(node -> node.host));
    private final List<Turnover> turnover = new ArrayList<>();
    private final Map<String, PoolUsage> usage = new HashMap<>();
    private List<DaemonOverhead> daemons = List.of();
    private long clusterVersion = -1;
    private long podsVersion;
    private int nextHost;

    private final List<ExistingNode> excluded = new ArrayList<>();
    private final List<ExistingNode> used = new ArrayList<>();
    private final IntArrayList usedPositions = new IntArrayList();

    /** By number, the nodes to which the pass has added a requirement on a label that they lack, and so now seem to have. */
    private final BitSet relabelled = new BitSet();

    /** The lowest of their positions. */
    private int firstRelabelled = Integer.MAX_VALUE;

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
        long before = podsVersion;
        cluster.catchUp(
                clusterVersion,
                all.keySet(),
                this::forget,
                state -> catchUp(all.computeIfAbsent(state, this::newNode)));
        clusterVersion = cluster.version();
        if (podsVersion != before) {
            order.measureBlocks();
        }
    }

    private ExistingNode newNode(StateNode state) {
        Requirements own = Requirements.ofLabels(state.spec().labels()).without(Labels.HOSTNAME);
        ExistingNode node =
                new ExistingNode(nextHost++, state, labels.of(own), resources, cluster.attachLimitsOf(state));
        node.expect(daemons);
        return node;
    }

    private void forget(StateNode state) {
        ExistingNode node = of(state);
        all.remove(state);
        setOpen(node, false);
        deleting.remove(node);
        node.unbind();
        podsVersion++;
    }

    private void catchUp(ExistingNode node) {
        if (node.refresh(pods)) {
            podsVersion++;
            if (node.open) {
                order.copyRoom(node);
            }
        }
        setOpen(node, !node.node.isDeleting());
        if (!node.open) {
            deleting.add(node);
        }
    }

    private void setOpen(ExistingNode node, boolean open) {
        if (node.open == open) {
            return;
        }
        node.open = open;
        podsVersion++;
        turnover.add(new Turnover(node, open ? 1 : -1));
        if (open) {
            order.add(node);
            deleting.remove(node);
        } else {
            order.remove(node);
        }
    }

    /** It only grows, so a count over the nodes that take pods is kept up by reading on. */
    List<Turnover> turnover() {
        return turnover;
    }

    /** Changes with that, and with the bound pods. */
    long podsVersion() {
        return podsVersion;
    }

    /** In the cluster's order. */
    Collection<ExistingNode> deleting() {
        return deleting;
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
            usage.put(pool.name(), known);
        }
        known.catchUp(turnover);
        return known.without(excluded);
    }

    /** Until {@link #undo}, treats the node as deleting. */
    void exclude(StateNode state) {
        ExistingNode node = of(state);
        if (node.open && !excluded.contains(node)) {
            excluded.add(node);
            order.close(node);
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
        BitSet allowed = attempt.variant.nodeRules.among(turnover);
        if (!relabelled.isEmpty()) {
            allowed = (BitSet) allowed.clone();
            allowed.or(relabelled);
        }
        if (allowed.isEmpty()) {
            return null;
        }
        ResourceNumbers.Requests requests = attempt.pod.requests;
        attempt.firstNode = order.nextWithRoom(Math.min(attempt.firstNode, firstRelabelled), requests, allowed);
        for (int at = attempt.firstNode; at < order.size(); at = order.nextWithRoom(at + 1, requests, allowed)) {
            ExistingNode node = order.at(at);
            if (attempt.tryPlace(node, position)) {
                if (node.placed.size() == 1) {
                    used.add(node);
                    usedPositions.add(at);
                }
                if (node.requirements != node.labels) {
                    relabelled.set(node.host);
                    firstRelabelled = Math.min(firstRelabelled, at);
                }
                order.copyRoom(at);
                return node;
            }
        }
        return null;
    }

    /** Ends a pass. */
    void undo() {
        for (int i = 0; i < used.size(); i++) {
            used.get(i).reset();
            order.copyRoom(usedPositions.get(i));
        }
        excluded.forEach(order::copyRoom);
        used.clear();
        usedPositions.elementsCount = 0;
        excluded.clear();
        relabelled.clear();
        firstRelabelled = Integer.MAX_VALUE;
    }
}
