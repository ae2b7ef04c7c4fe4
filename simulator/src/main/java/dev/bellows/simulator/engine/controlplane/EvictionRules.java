package dev.bellows.simulator.engine.controlplane;

/** How a drain treats a node's pods, beyond their disruption budgets. The defaults evict all at once. */
public interface EvictionRules {
    EvictionRules PLAIN = new EvictionRules() {};

    /** A pod is evicted only when all those of an earlier turn have left. */
    default int turnOf(LivePod pod) {
        return 0;
    }

    /** Whether the pod may not be evicted now, whatever its budget allows. */
    default boolean holds(LivePod pod) {
        return false;
    }

    /** Whether the pod ends with its node instead of being evicted, so that no budget protects it. */
    default boolean bypassesBudget(LivePod pod) {
        return false;
    }

    /** The second by which every pod is gone, whatever holds it. */
    default long forcedAt() {
        return Clock.NEVER;
    }
}
