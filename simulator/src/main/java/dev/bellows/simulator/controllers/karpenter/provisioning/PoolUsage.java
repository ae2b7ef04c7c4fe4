package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.decision.Misfit;
import java.util.List;
import java.util.Optional;

/** How much of each of a pool's limits is taken. */
final class PoolUsage {
    private final NodePool pool;
    private final List<String> limited;
    private final long[] used;
    private int turnoverSeen;

    PoolUsage(NodePool pool) {
        this.pool = pool;
        limited = List.copyOf(pool.limits().asMap().keySet());
        used = new long[limited.size()];
    }

    /** A copy that does not count those nodes. */
    PoolUsage without(List<ExistingNode> nodes) {
        PoolUsage copy = new PoolUsage(pool);
        System.arraycopy(used, 0, copy.used, 0, used.length);
        nodes.forEach(node -> copy.count(node, -1));
        return copy;
    }

    boolean hasLimitsOf(NodePool other) {
        return pool.limits().equals(other.limits());
    }

    /** Counts the nodes that have come and gone since the last call. */
    void catchUp(List<ExistingNodes.Turnover> turnover) {
        for (; turnoverSeen < turnover.size(); turnoverSeen++) {
            count(turnover.get(turnoverSeen).node(), turnover.get(turnoverSeen).sign());
        }
    }

    private void count(ExistingNode node, int sign) {
        if (node.node.nodePool().filter(pool.name()::equals).isPresent()) {
            for (int i = 0; i < used.length; i++) {
                used[i] += sign * (isNodes(i) ? 1 : node.node.spec().capacity().get(limited.get(i)));
            }
        }
    }

    /** Takes off the most that a new NodeClaim may launch. Karpenter does not count it against the limit on nodes. */
    void reserve(long[] options, InstanceTypeIndex index) {
        for (int i = 0; i < used.length; i++) {
            used[i] += index.capacity(limited.get(i)).largestAmong(options);
        }
    }

    /** Removes the types that would pass a limit, and returns the limit that left none, if one did. */
    Optional<Misfit> keepWithinLimits(long[] options, InstanceTypeIndex index) {
        for (int i = 0; i < used.length; i++) {
            String resource = limited.get(i);
            long limit = pool.limits().get(resource);
            AmountIndex capacity = index.capacity(resource);
            long[] before = options.clone();
            long left = Math.min(limit - used[i], Long.MAX_VALUE - 1);
            TypeSets.removeAll(options, capacity.atLeast(isNodes(i) ? left : left + 1));
            if (TypeSets.isEmpty(options)) {
                return Optional.of(new Misfit.OverPoolLimit(
                        resource, limit, used[i], isNodes(i) ? 1 : capacity.smallestAmong(before)));
            }
        }
        return Optional.empty();
    }

    private boolean isNodes(int i) {
        return limited.get(i).equals(NodePool.NODES);
    }
}
