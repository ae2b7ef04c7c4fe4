package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;

/** Karpenter's scheduler. Keep one for a whole run: it remembers what it has worked out about pools, shapes and nodes. */
public final class Provisioner {
    public Provisioner(KarpenterCluster cluster, List<NodePool> nodePools, KarpenterSettings settings) {}

    /** Costs nothing if they are the same instances as before. */
    public void setNodePools(List<NodePool> pools) {}

    /** Tells it the offerings that it knows to have run out. The answers are kept until the next call. */
    public void setRunOut(BiPredicate<InstanceType, InstanceOffering> value) {}

    /** The movable pods of deleting nodes, less those that can never be evicted; {@code second} is that of the run. */
    public List<PodsToPlace> podsOnDeletingNodes(LiveBudgets budgets, long second) {
        throw new UnsupportedOperationException();
    }

    /** One pass, which says why each pod without a place has none. It changes nothing in the cluster. */
    public PassResult schedule(List<PodsToPlace> pods, SplittableRandom random) {
        throw new UnsupportedOperationException();
    }

    /** One pass as if those nodes were deleting, without reasons. Their pods must be among those given. */
    public PassResult scheduleWithout(Collection<StateNode> nodes, List<PodsToPlace> pods, SplittableRandom random) {
        throw new UnsupportedOperationException();
    }

    /** As {@link #scheduleWithout}, with reasons. */
    public PassResult explainWithout(Collection<StateNode> nodes, List<PodsToPlace> pods, SplittableRandom random) {
        throw new UnsupportedOperationException();
    }
}
