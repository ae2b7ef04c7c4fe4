package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What running Argo's Rollouts finds. */
enum RolloutWarning implements WarningCode {
    /** A Rollout's update waits for somebody to promote it, and so keeps its old and new pods to the end of the run. */
    ROLLOUT_AWAITS_PROMOTION(Diagnostic.Bearing.FINDING),
    /** The analyses, experiments and plug-ins of a Rollout's update are taken to succeed at once, and to have no pods. */
    ROLLOUT_ANALYSIS_ASSUMED(Diagnostic.Bearing.ASSUMPTION);

    private final Diagnostic.Bearing bearing;

    RolloutWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
