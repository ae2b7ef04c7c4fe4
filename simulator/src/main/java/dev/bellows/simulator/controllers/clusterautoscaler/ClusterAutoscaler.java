package dev.bellows.simulator.controllers.clusterautoscaler;

import dev.bellows.simulator.controllers.clusterautoscaler.plan.Planner;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timing;
import java.util.List;
import java.util.Map;

/** The Cluster Autoscaler, which resizes the cluster's node groups. */
public final class ClusterAutoscaler implements NodeAutoscaler {
    @Override
    public boolean runsIn(Cluster cluster, ControllerSpecs specs) {
        return !cluster.nodeGroups().isEmpty();
    }

    @Override
    public AutoscalerPlan plan(PlanRequest request) {
        Cluster cluster = request.cluster();
        Plan plan = request.timing()
                .map(timing -> Planner.plan(cluster, request.settings(), request.expanders(), request.seed(), timing))
                .orElseGet(() -> Planner.plan(cluster, request.settings(), request.expanders(), request.seed()));
        return new AutoscalerPlan(
                "the Cluster Autoscaler",
                plan,
                () -> plan.rounds().isEmpty()
                        ? Map.of()
                        : Planner.servedByNewNodes(cluster, request.settings(), request.expanders(), request.seed()),
                () -> Planner.bill(cluster, request.settings(), request.expanders(), request.seed()),
                () -> Planner.occupiedNodes(cluster, request.settings(), request.expanders(), request.seed()));
    }

    @Override
    public Settlement settle(PlanRequest request) {
        return Planner.settlement(
                request.cluster(),
                request.settings(),
                request.expanders(),
                request.seed(),
                request.timing().orElse(Timing.INSTANT));
    }

    @Override
    public List<NodeSource> sourcesIn(LiveCluster cluster, ControllerSpecs specs) {
        return groupsOf(cluster);
    }

    static List<NodeSource> groupsOf(LiveCluster cluster) {
        return cluster.groups().stream()
                .map(group -> new NodeSource(
                        group.name(),
                        group.template(),
                        group.target(),
                        group.spec().maxSize(),
                        group.spec().hourlyPrice()))
                .toList();
    }

    @Override
    public RunningNodeAutoscaler create(Context context) {
        return new AutoscalerLoop(context);
    }
}
