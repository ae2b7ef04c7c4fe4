package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.podscaling.Metric;
import java.util.List;

/** A trigger of KEDA's as it was written, before it is known what the demand calls its metric. */
sealed interface TriggerManifest {
    /** A {@code cpu} or {@code memory} trigger, which only the HPA reads. */
    record Usage(Metric metric) implements TriggerManifest {}

    /** A {@code cron} trigger. */
    record Window(String metric, Metric.Target type, Lifecycle.Schedule start, Lifecycle.Schedule end, int replicas)
            implements TriggerManifest {}

    /**
     * A trigger that reads a system outside the cluster.
     *
     * @param names what a demand may call its metric, KEDA's own name first; a final star stands for any ending
     */
    record External(
            int index, List<String> names, Metric.Target type, double target, double activation, Location location)
            implements TriggerManifest {}

    /** One whose target is not known. */
    record Unread() implements TriggerManifest {}
}
