package dev.bellows.scenarios.loader.operators;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** Warnings about the objects of declared kinds. */
public enum OperatorWarning implements WarningCode {
    /** The paths of a Scenario's declaration lead to no requests in any object of the kind, so they may be misspelt. */
    DECLARED_PATHS_FIND_NOTHING(Bearing.DOUBT);

    private final Bearing bearing;

    OperatorWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
