package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.simulation.LiveNodeClaim.Removal;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.model.NodeSpec;
import java.util.List;
import java.util.Optional;

/** Takes up the input's NodeClaims, each where it stands: in flight, starting, running or on its way out. */
final class InitialNodeClaims {
    private static final Removal UNDER_WAY = new Removal(Change.Reason.DRAINED, "its disruption began before the run");

    private final ControlPlane plane;
    private final KarpenterSpec spec;
    private final LiveNodePools pools;
    private final NodeClaimLifecycle lifecycle;

    /** The nodes must have no pods yet. */
    InitialNodeClaims(ControlPlane plane, KarpenterSpec spec, LiveNodePools pools, NodeClaimLifecycle lifecycle) {
        this.plane = plane;
        this.spec = spec;
        this.pools = pools;
        this.lifecycle = lifecycle;
        spec.nodeClaims().forEach(this::adopt);
    }

    private void adopt(NodeClaim claim) {
        LiveNode node = claim.node().map(plane.cluster()::liveNode).orElse(null);
        if (node == null && (claim.deleting() || claim.spec().allocatable().cpuMillis() == 0)) {
            // It has no machine any more, or none yet, and then its pods ask for one again.
            return;
        }
        long created = plane.clock().secondOf(claim.times().created());
        boolean starting = claim.stage() != NodeClaim.Stage.INITIALIZED
                && -created < NodeClaimLifecycle.REGISTRATION_TIMEOUT.toSeconds();
        if (node != null && starting) {
            node = asOnceStarted(claim, node);
        }
        LiveNodeClaim live = new LiveNodeClaim(
                pools.named(claim.nodePool()),
                node == null
                        ? new StateNode(claim, null, List.of())
                        : new StateNode(claim, node.node(), node.state().pods()));
        live.ofInput = true;
        hashOf(claim).ifPresent(live::setHash);
        lifecycle.add(live, node);
        if (node != null && starting) {
            openOnceStarted(live, node, live.pool.bootedAt(created));
        }
    }

    /** A node cannot shed taints or gain devices during a run, so it has its later form from the start, and is closed. */
    private LiveNode asOnceStarted(NodeClaim claim, LiveNode found) {
        NodeSpec later = new StateNode(claim, found.node(), List.of()).spec();
        plane.cluster().unregister(found);
        LiveNode node = plane.cluster()
                .register(found.node().toBuilder().spec(later).ready(true).build());
        node.state().setOpen(false);
        return node;
    }

    private void openOnceStarted(LiveNodeClaim claim, LiveNode node, long second) {
        plane.clock().at(second, () -> {
            if (!claim.gone && claim.removal == null) {
                lifecycle.initialize(claim, node);
                node.setBeingDeleted(false);
                plane.notifyObservers(observer -> observer.nodeFreed(node));
            }
        });
    }

    /** That of the pool as the input has it, unless the claim has drifted from that already. */
    private Optional<NodePool.Hash> hashOf(NodeClaim claim) {
        return spec.nodePools().stream()
                .map(ObjectVersions::first)
                .filter(pool -> pool.name().equals(claim.nodePool()))
                .findFirst()
                .map(pool -> CloudNodePool.hash(
                        differ(pool.hash(), claim.nodePoolHash())
                                ? "earlier"
                                : pool.template().staticFields()));
    }

    private static boolean differ(Optional<NodePool.Hash> one, Optional<NodePool.Hash> other) {
        return one.isPresent()
                && other.isPresent()
                && one.get().version().equals(other.get().version())
                && !one.equals(other);
    }

    /** Carries on the disruptions that were under way. Tainted nodes wait for those in flight, which may be their replacements. */
    void resume(DisruptionQueue queue) {
        List<LiveNodeClaim> all = List.copyOf(lifecycle.all());
        all.stream().filter(claim -> claim.claim().deleting()).forEach(claim -> lifecycle.delete(claim, UNDER_WAY));
        List<LiveNodeClaim> tainted = all.stream()
                .filter(claim -> !claim.terminating
                        && claim.node != null
                        && claim.state.spec().taints().stream()
                                .anyMatch(taint -> taint.key().equals(KarpenterLabels.DISRUPTED)))
                .toList();
        if (!tainted.isEmpty()) {
            queue.add(
                    tainted, all.stream().filter(claim -> claim.request != null).toList(), UNDER_WAY);
        }
    }
}
