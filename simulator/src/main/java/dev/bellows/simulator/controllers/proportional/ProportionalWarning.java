package dev.bellows.simulator.controllers.proportional;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What the cluster-proportional-autoscaler does in a plan. */
enum ProportionalWarning implements WarningCode {
    /** A cluster-proportional-autoscaler gives its target other replicas than the input states. */
    REPLICAS_FOLLOW_CLUSTER_SIZE;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.FINDING;
    }
}
