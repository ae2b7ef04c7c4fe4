package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.provisioning.MachineLaunch;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.timeline.OfferingFilter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the NodeClaims that Karpenter asks for into machines, as far as the cloud has them. */
final class NodeClaimLauncher {
    private final ControlPlane plane;
    private final SimulatedCloud cloud;
    private final LiveNodePools pools;
    private final NodeClaimLifecycle lifecycle;
    private final ChurnMeter meter;
    private long launches;

    NodeClaimLauncher(
            NodeAutoscaler.Context context, LiveNodePools pools, NodeClaimLifecycle lifecycle, ChurnMeter meter) {
        plane = context.plane();
        cloud = context.cloud();
        this.pools = pools;
        this.lifecycle = lifecycle;
        this.meter = meter;
    }

    /** Gives the NodeClaims that the cloud has accepted, by what was asked for. */
    Map<NewNodeClaim, LiveNodeClaim> launch(List<NewNodeClaim> wanted, Change.Reason reason, String detail) {
        Map<NewNodeClaim, LiveNodeClaim> launched = new LinkedHashMap<>();
        Map<CloudNodePool, Integer> refused = new LinkedHashMap<>();
        for (NewNodeClaim one : wanted) {
            CloudNodePool pool = pools.named(one.nodePool().name());
            if (pool.current().isEmpty()) {
                // The pool was deleted while the command waited for its check.
                continue;
            }
            Optional<MachineLaunch> machine = one.launch(
                    (type, offering) -> hasRunOut(pool, OfferingKey.of(type, offering)),
                    plane.chance().at("karpenter-launch", launches++));
            machine.ifPresentOrElse(
                    found -> launched.put(one, create(pool, one.nodePool(), found)),
                    () -> refused.merge(pool, 1, Integer::sum));
        }
        meter.created(List.copyOf(launched.values()), reason, detail);
        refused.forEach(meter::refused);
        refused.keySet().forEach(lifecycle::offeringsChanged);
        return launched;
    }

    private boolean hasRunOut(CloudNodePool pool, OfferingKey key) {
        Optional<OfferingFilter> shortage = cloud.isDown(key.zone())
                ? Optional.of(new OfferingFilter(List.of(), List.of(key.zone()), List.of()))
                : cloud.refusal(pool, key::isIn);
        shortage.map(key::learnedFrom).ifPresent(pool::markUnavailable);
        return shortage.isPresent();
    }

    private LiveNodeClaim create(CloudNodePool pool, NodePool spec, MachineLaunch machine) {
        double price = pool.statedPrice(OfferingKey.of(machine.instanceType(), machine.offering()))
                .orElse(machine.offering().hourlyPrice());
        NodeClaim claim = NodeClaim.launched(
                spec.name() + "-claim-" + launches,
                spec,
                machine.spec(),
                price,
                plane.clock().instantOf(plane.now()));
        LiveNodeClaim live = new LiveNodeClaim(pool, new StateNode(claim, null, List.of()));
        live.reprice();
        lifecycle.add(live, null);
        return live;
    }
}
