package dev.bellows.simulator.controllers.proportional;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The cluster-proportional-autoscaler: a workload's replicas follow the number of nodes or cores. */
public final class ProportionalAutoscalers implements Controller {
    @Override
    public PlanInput beforePlan(
            Cluster cluster, ControllerSpecs specs, AutoscalerSettings settings, NodeSources nodeSources) {
        return specs.find(ProportionalSpec.class)
                .map(spec -> scaled(cluster, spec.planned().isEmpty() ? spec.on(cluster.nodes()) : spec))
                .orElseGet(() -> PlanInput.of(cluster));
    }

    @Override
    public ControllerSpecs forNodes(ControllerSpecs specs, Supplier<List<Node>> nodes) {
        return specs.find(ProportionalSpec.class)
                .map(spec -> specs.with(spec.on(nodes.get())))
                .orElse(specs);
    }

    /** So no pod is made only for the first poll to delete it. */
    @Override
    public Cluster beforeSimulation(Cluster cluster, ControllerSpecs specs) {
        return specs.find(ProportionalSpec.class)
                .map(spec -> scaled(cluster, spec.on(cluster.nodes())).cluster())
                .orElse(cluster);
    }

    @Override
    public RunningController create(RunContext run) {
        return new ProportionalPolls(
                run.specs().find(ProportionalSpec.class).orElse(ProportionalSpec.NONE), run.plane());
    }

    @Override
    public FigureSource figures() {
        return FigureSource.ofHeldBackPods(plan -> 0);
    }

    private static PlanInput scaled(Cluster cluster, ProportionalSpec spec) {
        List<Workload> workloads = new ArrayList<>();
        List<Diagnostic> warnings = new ArrayList<>();
        for (Workload workload : cluster.workloads()) {
            int replicas = spec.planned().getOrDefault(workload.ref(), workload.replicas());
            if (replicas != workload.replicas()) {
                warnings.add(ProportionalWarning.REPLICAS_FOLLOW_CLUSTER_SIZE.of(
                        "the cluster-proportional-autoscaler takes the replicas of " + workload.ref() + " from "
                                + workload.replicas() + " to " + replicas));
            }
            workloads.add(workload.withReplicas(replicas));
        }
        return new PlanInput(cluster.toBuilder().workloads(workloads).build(), warnings, UnaryOperator.identity());
    }
}
