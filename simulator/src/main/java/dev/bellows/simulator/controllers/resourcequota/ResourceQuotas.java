package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;

/** ResourceQuotas: a pod that one refuses is never made, so neither the scheduler nor a node autoscaler sees it. */
public final class ResourceQuotas implements Controller {
    @Override
    public PlanInput beforePlan(
            Cluster cluster, ControllerSpecs specs, AutoscalerSettings settings, NodeSources nodeSources) {
        return specs.find(ResourceQuotaSpec.class)
                .map(spec -> QuotaPlan.of(cluster, spec.at(0)))
                .orElseGet(() -> PlanInput.of(cluster));
    }

    @Override
    public RunningController create(RunContext run) {
        return new QuotaAdmission(run.specs().find(ResourceQuotaSpec.class).orElse(ResourceQuotaSpec.NONE), run);
    }

    @Override
    public FigureSource figures() {
        return FigureSource.ofHeldBackPods(plan -> QuotaHold.pods(plan.heldByQuota()));
    }
}
