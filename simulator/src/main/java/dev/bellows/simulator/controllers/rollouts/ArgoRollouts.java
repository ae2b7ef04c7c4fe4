package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Argo Rollouts. It has no spec, as each Rollout's workload carries its {@link RolloutStrategy}. */
public final class ArgoRollouts implements Controller {
    private static final FigureSource NO_FIGURES = new FigureSource() {
        @Override
        public List<Figure> figures() {
            return List.of();
        }

        @Override
        public void measure(Activity activity, Map<Figure, Double> values) {}
    };

    /** A plan goes to the end of a migration, where a Deployment that hands over to a Rollout has no pods. */
    @Override
    public PlanInput beforePlan(
            Cluster cluster, ControllerSpecs specs, AutoscalerSettings settings, NodeSources nodeSources) {
        Set<Ref> handedOver = cluster.workloads().stream()
                .flatMap(workload -> RolloutStrategy.of(workload).flatMap(RolloutStrategy::workloadRef).stream())
                .filter(source -> source.scaleDown() != WorkloadRef.ScaleDown.NEVER)
                .map(WorkloadRef::workload)
                .collect(Collectors.toSet());
        if (handedOver.isEmpty()) {
            return PlanInput.of(cluster);
        }
        return PlanInput.of(cluster.toBuilder()
                .workloads(cluster.workloads().stream()
                        .map(workload -> handedOver.contains(workload.ref()) ? workload.withReplicas(0) : workload)
                        .toList())
                .build());
    }

    @Override
    public RunningController create(RunContext run) {
        return new RunningRollouts();
    }

    @Override
    public FigureSource figures() {
        return NO_FIGURES;
    }
}
