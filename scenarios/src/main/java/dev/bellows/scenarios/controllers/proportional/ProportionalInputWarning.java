package dev.bellows.scenarios.controllers.proportional;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What reading a cluster-proportional-autoscaler finds. */
enum ProportionalInputWarning implements WarningCode {
    /** The input lacks a cluster-proportional-autoscaler's parameters, so its target keeps its replicas. */
    PROPORTIONAL_PARAMETERS_UNKNOWN;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.ASSUMPTION;
    }
}
