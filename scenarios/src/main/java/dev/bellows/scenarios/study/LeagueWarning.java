package dev.bellows.scenarios.study;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** Why a scenario is missing from a mean of cost ratios. */
enum LeagueWarning implements WarningCode {
    /** A scenario is left out of a mean, as a cost in it is unknown. */
    UNPRICED_SCENARIO_LEFT_OUT(Diagnostic.Bearing.DOUBT),
    /** A scenario is left out of a mean, as a cost of 0 gives no ratio to average. */
    FREE_SCENARIO_LEFT_OUT(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    LeagueWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
