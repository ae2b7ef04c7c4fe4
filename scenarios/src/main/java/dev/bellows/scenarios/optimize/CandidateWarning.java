package dev.bellows.scenarios.optimize;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** What the input leaves open about the optimiser's candidates and the saving. */
public enum CandidateWarning implements WarningCode {
    /** Nothing in the input shows a cloud, so the candidates are those of the default one. */
    OPTIMIZE_CLOUD_ASSUMED(Bearing.ASSUMPTION),
    /** The autoscaler is taken to be a managed service's, so only the settings that the service offers were searched. */
    OPTIMIZE_AUTOSCALER_MANAGED(Bearing.ASSUMPTION),
    /** The catalogue was asked for, but the cluster has only NodePools, which say what may run. */
    OPTIMIZE_CATALOG_UNUSED(Bearing.ASSUMPTION),
    /** Today's cost is not known, and so neither is the saving. */
    OPTIMIZE_SAVING_UNKNOWN(Bearing.DOUBT);

    private final Bearing bearing;

    CandidateWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
