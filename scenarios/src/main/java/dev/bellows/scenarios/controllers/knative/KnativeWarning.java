package dev.bellows.scenarios.controllers.knative;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** What is amiss in Knative Services, or is not modelled of them. */
public enum KnativeWarning implements WarningCode {
    /** A Service uses what is not modelled, such as another autoscaler class. */
    KNATIVE_FEATURE_NOT_MODELLED(Bearing.DOUBT),
    /** A field, annotation or setting has no effect in Knative. */
    KNATIVE_FIELD_INEFFECTIVE(Bearing.FINDING),
    /** A dumped Service breaks the settings in the input, so the cluster's settings may be others. */
    KNATIVE_WOULD_REFUSE(Bearing.DOUBT),
    /** A revision that is routed to is not in the input, and is taken to be like its Service's template. */
    KNATIVE_REVISION_ASSUMED(Bearing.ASSUMPTION),
    /** A Knative Service gets no requests, and falls to its least scale. */
    SERVICE_WITHOUT_TRAFFIC(Bearing.ASSUMPTION);

    private final Bearing bearing;

    KnativeWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
