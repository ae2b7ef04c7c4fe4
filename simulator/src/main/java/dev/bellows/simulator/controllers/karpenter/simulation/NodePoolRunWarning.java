package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What held Karpenter back in a simulation. */
public enum NodePoolRunWarning implements WarningCode {
    /** A node that Karpenter has been draining for long is still paid for at the end, as a pod on it cannot be evicted. */
    NODE_DRAIN_BLOCKED,
    /** Pods waited for long because a NodePool had reached one of its limits. */
    NODEPOOL_HELD_AT_LIMIT;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.FINDING;
    }
}
