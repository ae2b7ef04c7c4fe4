package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.chance.Chance;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node, with what disruption has worked out about it. {@link ObservedNodes} keeps it up to date. */
final class ObservedNode {
    /** The cheapest to disrupt first. */
    static final Comparator<ObservedNode> BY_COST = (one, other) -> {
        int byCost = Double.compare(one.cost, other.cost);
        return byCost != 0 ? byCost : Long.compare(one.tieBreak, other.tieBreak);
    };

    private final int number;
    private final StateNode node;
    private final Optional<String> poolName;
    private final long tieBreak;
    private NodePodSummary pods;
    private @Nullable PoolMembership membership;
    private @Nullable Requirements labels;
    private double cost;

    ObservedNode(int number, StateNode node, Chance chance) {
        this.number = number;
        this.node = node;
        poolName = node.nodePool().or(() -> node.claim().map(NodeClaim::nodePool));
        tieBreak = chance.of(node.name()).at("disruption order", 0).nextLong();
        pods = new NodePodSummary(node);
    }

    void updatePods() {
        if (!pods.describes(node)) {
            pods = new NodePodSummary(node);
        }
    }

    void update(Map<String, NodePool> pools, Instant now) {
        if (node.claim().isEmpty()) {
            return;
        }
        NodePool pool = pools.get(poolName.orElseThrow());
        if (pool == null || pool.template().nodeClass().instanceTypes().isEmpty()) {
            membership = null;
        } else if (membership == null || !isSame(membership.pool(), pool)) {
            membership = PoolMembership.of(node, claim(), pool);
        }
        // Adding zero makes a negative zero equal to the positive one.
        cost = pods.evictionCost() * lifetimeLeft(now) + 0.0;
    }

    /** By identity, since equality would walk every instance type. */
    @SuppressWarnings("ReferenceEquality")
    static boolean isSame(NodePool one, NodePool other) {
        return one == other;
    }

    private double lifetimeLeft(Instant now) {
        NodeClaim claim = claim();
        if (claim.expireAfter().isEmpty()) {
            return 1;
        }
        double whole = (double) claim.expireAfter().get().toSeconds();
        double age = (double) (now.getEpochSecond() - claim.times().created().getEpochSecond());
        return whole <= 0 ? 0 : Math.max(0, Math.min(1, (whole - age) / whole));
    }

    /** From 0 up, in the order in which the nodes were first seen. */
    int number() {
        return number;
    }

    StateNode node() {
        return node;
    }

    /** Only of a managed node. */
    NodeClaim claim() {
        return node.claim().orElseThrow();
    }

    Optional<String> poolName() {
        return poolName;
    }

    /** Whether it has a NodeClaim, and that a NodePool with machines. */
    boolean hasPool() {
        return membership != null;
    }

    /** Only if it {@link #hasPool}. */
    PoolMembership membership() {
        return Objects.requireNonNull(membership);
    }

    NodePool pool() {
        return membership().pool();
    }

    NodePodSummary pods() {
        return pods;
    }

    boolean isEmpty() {
        return pods.movable() == 0;
    }

    boolean isSpot() {
        return KarpenterLabels.SPOT.equals(node.spec().labels().get(KarpenterLabels.CAPACITY_TYPE));
    }

    Requirements labels() {
        if (labels == null) {
            labels = Requirements.ofLabels(node.spec().labels());
        }
        return labels;
    }

    /** Stands for the arbitrary order of nodes that are equal otherwise. */
    long tieBreak() {
        return tieBreak;
    }

    Optional<String> drift(Instant now) {
        return membership == null ? Optional.empty() : membership.drift(claim(), now);
    }

    /** When {@code consolidateAfter} will have passed; absent for {@code Never}. */
    Optional<Instant> consolidatableFrom() {
        NodeClaim.Times times = claim().times();
        Instant since = times.lastPodEvent().or(times::initialized).orElse(times.created());
        return pool().disruption().consolidateAfter().map(since::plus);
    }
}
