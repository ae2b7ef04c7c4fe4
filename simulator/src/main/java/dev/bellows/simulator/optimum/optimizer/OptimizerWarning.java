package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What the search for a cheaper setup leaves out or falls short of. */
public enum OptimizerWarning implements WarningCode {
    /** Events that name a node group are left out of the search. */
    OPTIMIZE_EVENTS_LEFT_OUT(Diagnostic.Bearing.DOUBT),
    /** Nodes outside the groups that have no price are in none of the costs. */
    OPTIMIZE_KEPT_NODES_WITHOUT_PRICE(Diagnostic.Bearing.DOUBT),

    /** No other setup was found that runs today's pods as safely, so today's stays. */
    OPTIMIZE_NO_SAFE_SETUP(Diagnostic.Bearing.FINDING),

    /** The best setup does without some of today's zones. */
    OPTIMIZE_LOSES_ZONES(Diagnostic.Bearing.FINDING),
    /** The best setup serves its demand worse than today's. */
    OPTIMIZE_SERVES_WORSE(Diagnostic.Bearing.FINDING),
    /** The best setup within the limits on groups and machines evicts more pods than today's, or keeps them waiting longer. */
    OPTIMIZE_DISRUPTS_MORE(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    OptimizerWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
