package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What pod autoscalers change before a plan, and what holds them back in a run. */
enum PodScalingWarning implements WarningCode {
    /** An HPA moves its workload's replicas to its minimum or maximum. */
    REPLICAS_OUTSIDE_HPA_BOUNDS(Diagnostic.Bearing.FINDING),
    /** An HPA wanted more than its {@code maxReplicas} for five minutes, or half of the run. */
    HPA_HELD_AT_MAX_REPLICAS(Diagnostic.Bearing.FINDING),
    /** An HPA stops, as another one selects some of the same pods. */
    HPA_AMBIGUOUS_SELECTOR(Diagnostic.Bearing.FINDING),
    /** The selector of an HPA's target also matches the pods of others, which then count in its metrics. */
    HPA_MEASURES_OTHER_PODS(Diagnostic.Bearing.FINDING),
    /** KEDA moves a workload's replicas to its minimum, or to the count at which it is paused. */
    REPLICAS_SET_BY_KEDA(Diagnostic.Bearing.FINDING),
    /** A ScaledJob has neither a queue nor a run time, so its Jobs never finish. */
    SCALED_JOB_WITHOUT_RUN_TIME(Diagnostic.Bearing.DOUBT),
    /** A VPA's updater gives running pods the recommended requests. */
    VPA_REPLACES_PODS(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    PodScalingWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
