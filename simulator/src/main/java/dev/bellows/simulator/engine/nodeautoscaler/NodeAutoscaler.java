package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.SchedulingQueue;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.function.Consumer;

/** A controller that adds and removes nodes. A cluster may run several, each with nodes of its own. It has no state. */
public interface NodeAutoscaler {
    /**
     * What a node autoscaler works with in a simulation.
     *
     * @param input the cluster as it was before the run
     * @param steps those of the result's series
     * @param expanders for one that chooses among node groups
     */
    record Context(
            Cluster input,
            SeriesSteps steps,
            ControlPlane plane,
            SimulatedCloud cloud,
            SchedulingQueue queue,
            AutoscalerSettings settings,
            Strategy expanders,
            ControllerSpecs specs,
            Consumer<Diagnostic> warnings) {}

    /** Whether the scenario gives it anything to manage. If not, it is left out, unless that holds for all. */
    boolean runsIn(Cluster cluster, ControllerSpecs specs);

    /** Its answer to the cluster as it stands. The same request gives the same plan. */
    AutoscalerPlan plan(PlanRequest request);

    /** Plans, and goes on until it has removed every node that it would. */
    Settlement settle(PlanRequest request);

    /** What nodes it could add before a plan, in the input's order. */
    List<NodeSource> sourcesIn(LiveCluster cluster, ControllerSpecs specs);

    /** Sets it up for one simulation, and adds its owners to the cloud. The nodes have no pods yet. */
    RunningNodeAutoscaler create(Context context);

    /** The figures that it adds to the results of a run. */
    default List<FigureSource> figures() {
        return List.of();
    }
}
