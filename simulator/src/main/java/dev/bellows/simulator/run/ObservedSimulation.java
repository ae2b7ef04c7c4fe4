package dev.bellows.simulator.run;

import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Timeline;
import java.util.function.Function;

/** A simulation with one more observer than its own meters. */
public final class ObservedSimulation {
    private ObservedSimulation() {}

    /** As {@link Simulator#simulate}. The observer is made once the input's pods are there, and is not told of them. */
    public static Simulation run(
            Cluster cluster,
            AutoscalerSettings settings,
            Strategy strategy,
            Timeline timeline,
            long seed,
            Function<ControlPlane, RunObserver> observer) {
        Simulator simulator = new Simulator(cluster, settings, strategy, timeline, seed, NodeAutoscalers.ALL);
        simulator.plane().observe(observer.apply(simulator.plane()));
        return simulator.run(secondsDone -> {});
    }
}
