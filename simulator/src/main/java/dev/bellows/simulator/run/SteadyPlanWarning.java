package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What comes of planning again and again. */
enum SteadyPlanWarning implements WarningCode {
    /** Pods that follow the cluster's size still change the nodes after many plans. */
    CLUSTER_SIZE_NEVER_STEADY;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.DOUBT;
    }
}
