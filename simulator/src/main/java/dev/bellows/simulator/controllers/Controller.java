package dev.bellows.simulator.controllers;

import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * An add-on that makes, scales or holds back pods, such as Kueue or Agones. It has no state: each method finds the
 * controller's own spec among those of the scenario, and does nothing if there is none.
 */
public interface Controller {
    /** What it does to the cluster at once, before the node autoscalers make a plan. */
    default PlanInput beforePlan(
            Cluster cluster, ControllerSpecs specs, AutoscalerSettings settings, NodeSources nodeSources) {
        return PlanInput.of(cluster);
    }

    /** For one that follows the cluster's size: the specs with which to plan, if the plan ends with those nodes. */
    default ControllerSpecs forNodes(ControllerSpecs specs, Supplier<List<Node>> nodes) {
        return specs;
    }

    /** The cluster that a simulation starts from. */
    default Cluster beforeSimulation(Cluster cluster, ControllerSpecs specs) {
        return cluster;
    }

    /** Makes its state for one simulation. The control plane has no pods yet, so an observer sees them all. */
    RunningController create(RunContext run);

    /** The figures and harms that it adds to the results of a run. */
    FigureSource figures();

    /** For the optimiser: tells of the pods, with their number, that it will make and that no workload shows. */
    default void forEachFuturePod(ControllerSpecs specs, ObjIntConsumer<PodShape> action) {}

    /** For the optimiser: the keys of the node labels by which it steers pods. */
    default List<String> nodeLabelKeys(ControllerSpecs specs) {
        return List.of();
    }
}
