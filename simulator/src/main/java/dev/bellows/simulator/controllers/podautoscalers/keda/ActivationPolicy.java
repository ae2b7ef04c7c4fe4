package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The part of a ScaledObject's scaling that KEDA does itself: to and from zero, or the idle count. The rest is its HPA's.
 *
 * @param alwaysActive whether it has only cpu and memory triggers, or its activation is forced
 */
public record ActivationPolicy(
        int minReplicas,
        OptionalInt idleReplicas,
        long cooldownSeconds,
        long initialCooldownSeconds,
        boolean alwaysActive,
        Pause pause) {

    /** What the triggers say together. */
    public enum TriggerState {
        ACTIVE,
        INACTIVE,
        /** None is active, but one has no value. */
        UNKNOWN
    }

    /**
     * What the {@code autoscaling.keda.sh/paused} annotations stop.
     *
     * @param all whether there is neither polling nor an HPA
     * @param replicas the count at which that holds the workload; absent for the one that it has
     */
    public record Pause(boolean all, OptionalInt replicas, boolean scaleIn, boolean scaleOut) {
        public static final Pause NONE = new Pause(false, OptionalInt.empty(), false, false);
    }

    /** The replicas that KEDA sets whatever the metrics and the time are. */
    public int withoutMetrics(int current) {
        return replicas(current, TriggerState.UNKNOWN, false);
    }

    /** The replicas after one poll, as KEDA's {@code RequestScale} leaves them. */
    public int replicas(int current, TriggerState triggers, boolean cooledDown) {
        if (pause.all()) {
            return pause.replicas().orElse(current);
        }
        if (alwaysActive || triggers == TriggerState.ACTIVE) {
            boolean resting = current == 0 || (idleReplicas.isPresent() && current < minReplicas);
            return resting && !pause.scaleOut() ? Math.max(1, minReplicas) : current;
        }
        if (idleReplicas.isEmpty() && minReplicas > 0) {
            return Math.max(current, minReplicas);
        }
        boolean rests = triggers == TriggerState.INACTIVE && cooledDown && !pause.scaleIn();
        return rests ? Math.min(current, idleReplicas.orElse(0)) : current;
    }

    /** The initial cool-down counts only until a trigger has been active for the first time. */
    public boolean hasCooledDown(long now, long createdAt, OptionalLong lastActiveAt) {
        return lastActiveAt.isPresent()
                ? now - lastActiveAt.getAsLong() >= cooldownSeconds
                : now - createdAt >= initialCooldownSeconds;
    }
}
