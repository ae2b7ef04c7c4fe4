package dev.bellows.simulator.agones.policy;

import dev.bellows.simulator.model.Ref;

/** An Agones FleetAutoscaler after defaulting. */
public record FleetAutoscaler(Ref ref, Ref fleet, Policy policy, long syncSeconds) {
    public static final String KIND = "FleetAutoscaler";
    public static final int DEFAULT_SYNC_SECONDS = 30;

    public FleetAutoscaler {
        if (syncSeconds < 1) {
            throw new IllegalArgumentException("syncs must be at least a second apart, got " + syncSeconds);
        }
    }
}
