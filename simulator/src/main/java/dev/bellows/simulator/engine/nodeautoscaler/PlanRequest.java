package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timing;
import java.util.Optional;

/**
 * What a node autoscaler works with in a plan.
 *
 * @param cluster as the other controllers have left it
 * @param expanders for one that chooses among node groups
 * @param timing the pace at which missing pods would be made; absent where no warning about that is wanted
 */
public record PlanRequest(
        Cluster cluster,
        AutoscalerSettings settings,
        Strategy expanders,
        ControllerSpecs specs,
        long seed,
        Optional<Timing> timing) {
    public PlanRequest withCluster(Cluster value) {
        return new PlanRequest(value, settings, expanders, specs, seed, timing);
    }
}
