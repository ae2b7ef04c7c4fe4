package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A ScaledObject, less the HPA that KEDA makes for it, which is among the other HPAs.
 *
 * @param triggers those that can activate it, so none for cpu or memory
 * @param hasUnreadTrigger whether it has a further one that cannot be evaluated
 * @param restoresReplicas whether its deletion gives the workload back the replicas that it had before
 */
public record ScaledObject(
        Ref ref,
        Ref target,
        long pollingSeconds,
        ActivationPolicy policy,
        List<Trigger> triggers,
        boolean hasUnreadTrigger,
        Optional<ScalingModifiers> modifiers,
        Optional<Fallback> fallback,
        boolean restoresReplicas,
        Recorded recorded) {
    public static final String KIND = "ScaledObject";

    /** What a dump tells of its past. */
    public record Recorded(Optional<Instant> created, Optional<Instant> lastActive, OptionalInt originalReplicas) {}

    public ScaledObject {
        triggers = List.copyOf(triggers);
    }

    /** Whether its HPA gets the demand's metrics as they are. */
    public boolean passesMetricsOn() {
        for (Trigger trigger : triggers) {
            if (trigger.cap().isPresent() || trigger.cached() || trigger.failing()) {
                return false;
            }
        }
        return modifiers.isEmpty();
    }
}
