package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.model.Ref;

/** The workload whose template a Rollout uses, and what the Rollout has yet to do to that one's replicas. */
public record WorkloadRef(Ref workload, ScaleDown scaleDown) {
    /** The values of {@code workloadRef.scaleDown}. */
    public enum ScaleDown {
        NEVER,
        ONSUCCESS,
        PROGRESSIVELY
    }
}
