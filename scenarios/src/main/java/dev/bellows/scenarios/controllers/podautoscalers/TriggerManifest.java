package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.podscaling.Metric;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A trigger of KEDA's as it was written, before it is known what the demand calls its metric. */
sealed interface TriggerManifest {
    /** What a formula can call it; empty if it cannot. */
    String name();

    /** A {@code cpu} or {@code memory} trigger, which only the HPA reads. */
    record Usage(Metric metric) implements TriggerManifest {
        @Override
        public String name() {
            return "";
        }
    }

    /** A {@code cron} trigger. */
    record Window(
            String name, String metric, boolean average, Lifecycle.Schedule start, Lifecycle.Schedule end, int replicas)
            implements TriggerManifest {}

    /**
     * A trigger that reads a system outside the cluster.
     *
     * @param prefix how KEDA's own name for its metric starts, such as {@code s0-}
     * @param names what a demand may call its metric, KEDA's own name first; a final star stands for any ending
     * @param target absent if its metadata do not tell
     */
    record External(
            String name,
            String type,
            String prefix,
            List<String> names,
            boolean average,
            OptionalDouble target,
            double activation,
            boolean cached,
            Optional<KafkaTopics.Subscription> subscription,
            Location location)
            implements TriggerManifest {}
}
