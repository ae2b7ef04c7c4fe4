package dev.bellows.simulator.run;

import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.controllers.agones.Agones;
import dev.bellows.simulator.controllers.knative.Knative;
import dev.bellows.simulator.controllers.kueue.Kueue;
import dev.bellows.simulator.controllers.podautoscalers.PodAutoscalers;
import dev.bellows.simulator.controllers.proportional.ProportionalAutoscalers;
import dev.bellows.simulator.controllers.resourcequota.ResourceQuotas;
import dev.bellows.simulator.controllers.rollouts.ArgoRollouts;
import dev.bellows.simulator.engine.controlplane.PodLimits;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;

/** The one list of the simulator's add-on controllers. */
public final class Controllers {
    /** In the order in which they act and report. */
    public static final List<Controller> ALL = List.of(
            new ArgoRollouts(),
            new PodAutoscalers(),
            new Agones(),
            new Knative(),
            new Kueue(),
            new ProportionalAutoscalers(),
            new ResourceQuotas());

    private Controllers() {}

    /** Lets each controller act on the cluster as those before it left it. */
    public static PlanInput beforePlan(Cluster cluster, ControllerSpecs specs, AutoscalerSettings settings) {
        PlanInput input = PlanInput.of(cluster);
        for (Controller controller : ALL) {
            input = input.then(controller.beforePlan(
                    input.cluster(), specs, settings, NodeAutoscalers.ALL.sources(cluster, specs)));
            PodLimits.check(input.cluster());
        }
        return input;
    }

    /** The cluster that a simulation starts from. */
    public static Cluster beforeSimulation(Cluster cluster, ControllerSpecs specs) {
        Cluster start = cluster;
        for (Controller controller : ALL) {
            start = controller.beforeSimulation(start, specs);
        }
        PodLimits.check(start);
        return start;
    }
}
