package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What is found in reading Argo's Rollouts. */
enum RolloutInputWarning implements WarningCode {
    /** The workload whose template a Rollout uses is not in the input, so the Rollout makes no pods. */
    ROLLOUT_TEMPLATE_MISSING;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.DOUBT;
    }
}
