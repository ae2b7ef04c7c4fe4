package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.chance.Chance;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The cluster's nodes as disruption last saw them. It looks again only when the cluster or a NodePool has changed. */
final class ObservedNodes {
    /** The nodes of a pool that its budgets go by. */
    private static final class PoolSize {
        int initialized;
        int unavailable;
    }

    private final KarpenterCluster cluster;
    private final Chance chance;
    private final List<ObservedNode> byCost = new ArrayList<>();
    private final Map<String, PoolSize> sizes = new HashMap<>();
    private final Map<StateNode, ObservedNode> byNode = new LinkedHashMap<>();
    private List<NodePool> pools = List.of();
    private long version = -1;
    private int nextNumber;

    ObservedNodes(KarpenterCluster cluster, Chance chance) {
        this.cluster = cluster;
        this.chance = chance;
    }

    /** Whether anything had changed. As in Karpenter, nodes that merely grow older are no reason to sort them again. */
    boolean refresh(DisruptionMoment moment) {
        if (version == cluster.version() && hasPools(moment.nodePools())) {
            return false;
        }
        catchUp();
        pools = moment.nodePools();
        Map<String, NodePool> byName = new HashMap<>();
        pools.forEach(pool -> byName.put(pool.name(), pool));
        sizes.clear();
        for (ObservedNode observed : byNode.values()) {
            StateNode node = observed.node();
            observed.update(byName, moment.now());
            if (observed.hasPool() && node.isInitialized()) {
                PoolSize size = sizes.computeIfAbsent(observed.pool().name(), unused -> new PoolSize());
                size.initialized++;
                boolean ready = node.node().isPresent() && node.node().get().ready();
                size.unavailable += ready && !node.isDeleting() ? 0 : 1;
            }
        }
        byCost.sort(ObservedNode.BY_COST);
        return true;
    }

    private void catchUp() {
        Set<ObservedNode> gone = new HashSet<>();
        cluster.catchUp(
                version,
                byNode.keySet(),
                node -> gone.add(byNode.remove(node)),
                node -> byNode.computeIfAbsent(node, this::observe).updatePods());
        byCost.removeAll(gone);
        version = cluster.version();
    }

    private ObservedNode observe(StateNode node) {
        ObservedNode observed = new ObservedNode(nextNumber++, node, chance);
        if (node.claim().isPresent()) {
            byCost.add(observed);
        }
        return observed;
    }

    private boolean hasPools(List<NodePool> others) {
        return pools.size() == others.size()
                && IntStream.range(0, pools.size()).allMatch(i -> ObservedNode.isSame(pools.get(i), others.get(i)));
    }

    Collection<ObservedNode> all() {
        return byNode.values();
    }

    /** Those with a NodeClaim, the cheapest to disrupt first. */
    List<ObservedNode> byCost() {
        return byCost;
    }

    /** Absent for one that has left the cluster. */
    Optional<ObservedNode> find(StateNode node) {
        return Optional.ofNullable(byNode.get(node));
    }

    BudgetAllowance allowance(NodePool pool, DisruptionReason reason, Instant now) {
        PoolSize size = sizes.getOrDefault(pool.name(), new PoolSize());
        return new BudgetAllowance(pool, reason, size.initialized, size.unavailable, now);
    }
}
