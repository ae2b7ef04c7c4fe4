package dev.bellows.simulator.controllers.karpenter;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.plan.KarpenterPlanner;
import dev.bellows.simulator.controllers.karpenter.plan.NodePoolSources;
import dev.bellows.simulator.controllers.karpenter.relaxation.NodePoolRelaxations;
import dev.bellows.simulator.controllers.karpenter.simulation.KarpenterRun;
import dev.bellows.simulator.controllers.karpenter.simulation.NodePoolFigures;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.PoolAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Karpenter, which launches a machine of its own choice for each NodeClaim, and later replaces or removes it. */
public final class Karpenter implements PoolAutoscaler {
    @Override
    public String name() {
        return "Karpenter";
    }

    @Override
    public Set<String> ownNodes(ControllerSpecs specs) {
        return KarpenterSpec.in(specs).nodeClaims().stream()
                .flatMap(claim -> claim.node().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public List<Relaxation> relaxations(ControllerSpecs specs) {
        return NodePoolRelaxations.of(specs);
    }

    @Override
    public ControllerSpecs allowingDisruptionOf(String node, ControllerSpecs specs) {
        KarpenterSpec spec = KarpenterSpec.in(specs);
        return specs.with(new KarpenterSpec(
                spec.nodePools(),
                spec.nodeClaims().stream()
                        .map(claim ->
                                claim.node().filter(node::equals).isPresent() ? claim.withoutDoNotDisrupt() : claim)
                        .toList(),
                spec.settings()));
    }

    @Override
    public boolean runsIn(Cluster cluster, ControllerSpecs specs) {
        KarpenterSpec spec = KarpenterSpec.in(specs);
        return !spec.nodePools().isEmpty() || !spec.nodeClaims().isEmpty();
    }

    @Override
    public AutoscalerPlan plan(PlanRequest request) {
        return KarpenterPlanner.plan(request);
    }

    @Override
    public Settlement settle(PlanRequest request) {
        return KarpenterPlanner.settle(request);
    }

    @Override
    public List<NodeSource> sourcesIn(LiveCluster cluster, ControllerSpecs specs) {
        return NodePoolSources.of(cluster, KarpenterSpec.in(specs).nodePoolsAt(0));
    }

    @Override
    public List<NodeSource> sourcesThroughRun(LiveCluster cluster, ControllerSpecs specs) {
        return NodePoolSources.of(
                cluster,
                KarpenterSpec.in(specs).nodePools().stream()
                        .flatMap(pool -> pool.bySecond().values().stream())
                        .toList());
    }

    @Override
    public RunningNodeAutoscaler create(Context context) {
        return new KarpenterRun(context);
    }

    @Override
    public List<FigureSource> figures() {
        return List.of(new NodePoolFigures());
    }
}
