package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.NodeReadiness;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps Karpenter's state and its provisioner in step with the run, the nodes that are not its own included. */
final class KarpenterInformer implements RunObserver {
    private record Unmanaged(StateNode state, boolean closed) {}

    private final LiveCluster live;
    private final KarpenterCluster cluster;
    private final Provisioner provisioner;
    private final LiveNodePools pools;
    private final NodeClaimLifecycle lifecycle;
    private final Map<LiveNode, Unmanaged> unmanaged = new LinkedHashMap<>();

    KarpenterInformer(
            LiveCluster live,
            KarpenterCluster cluster,
            Provisioner provisioner,
            LiveNodePools pools,
            NodeClaimLifecycle lifecycle) {
        this.live = live;
        this.cluster = cluster;
        this.provisioner = provisioner;
        this.pools = pools;
        this.lifecycle = lifecycle;

        live.liveNodes().forEach(node -> nodeAdded(node, 0));
    }

    /** Rises with every change that could alter a decision. */
    long version() {
        return cluster.version();
    }

    /** Catches up on what no observer is told of. Call it before each decision. */
    void refresh() {
        provisioner.setNodePools(pools.current());

        unmanaged.replaceAll((node, seen) -> {
            if (seen.closed() == isClosed(node)) {
                return seen;
            }
            cluster.remove(seen.state());
            return add(node);
        });
    }

    private static boolean isClosed(LiveNode node) {
        return node.isBeingDeleted() || node.readiness() == NodeReadiness.STARTING;
    }

    /** The engine keeps as a state what Karpenter would see as a taint. */
    private Unmanaged add(LiveNode node) {
        Node seen = node.node();
        if (isClosed(node)) {
            List<Taint> taints = new ArrayList<>(seen.spec().taints());
            taints.add(LiveCluster.TO_BE_DELETED);
            seen = seen.toBuilder()
                    .spec(seen.spec().toBuilder().taints(taints).build())
                    .build();
        }
        StateNode state = new StateNode(null, seen, node.state().pods());
        cluster.add(state);
        return new Unmanaged(state, isClosed(node));
    }

    @Override
    public void nodeAdded(LiveNode node, long requestedAt) {
        if (lifecycle.of(node) == null) {
            unmanaged.put(node, add(node));
        }
    }

    @Override
    public void nodeRemoved(LiveNode node) {
        Unmanaged seen = unmanaged.remove(node);
        if (seen != null) {
            cluster.remove(seen.state());
        }
    }

    @Override
    public void podBound(LivePod pod) {
        markChanged(pod.node());
    }

    @Override
    public void podReady(LivePod pod) {
        if (!live.budgets().selecting(pod.shape()).isEmpty()) {
            markChanged(pod.node());
        }
    }

    @Override
    public void podEnded(LivePod pod) {
        markChanged(pod.node());
    }

    @Override
    public void nodeFreed(LiveNode node) {
        markChanged(node);
    }

    private void markChanged(@Nullable LiveNode node) {
        LiveNodeClaim claim = node == null ? null : lifecycle.of(node);
        Unmanaged other = unmanaged.get(node);
        if (claim != null) {
            cluster.markChanged(claim.state);
        } else if (other != null) {
            cluster.markChanged(other.state());
        } else {
            cluster.markChanged();
        }
    }

    @Override
    public void budgetsChanged() {
        cluster.markChanged();
    }

    @Override
    public void daemonSetsChanged(List<DaemonSet> sets) {
        cluster.setDaemonSets(sets);
    }
}
