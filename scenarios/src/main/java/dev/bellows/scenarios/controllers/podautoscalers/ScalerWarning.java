package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** What keeps a pod autoscaler from working as its author meant, in a simulation. */
public enum ScalerWarning implements WarningCode {
    /** A pod autoscaler's target is not in the input, so it does nothing. */
    SCALER_TARGET_MISSING(Bearing.FINDING),
    /** A pod autoscaler aims at a kind that cannot be scaled. */
    SCALER_TARGET_NOT_SCALABLE(Bearing.FINDING),
    /** A vertical autoscaler sizes a DaemonSet, whose requests stay as written. */
    DAEMONSET_SIZING_NOT_MODELLED(Bearing.DOUBT),
    /** Two pod autoscalers of one kind have the same target. */
    SCALERS_SHARE_TARGET(Bearing.FINDING),
    /** Replicas follow the utilisation of a resource that is also being sized. */
    SCALERS_SHARE_RESOURCE(Bearing.FINDING),
    /** No demand drives a pod autoscaler, so its workload is taken to stay as it is. */
    SCALER_WITHOUT_DEMAND(Bearing.ASSUMPTION),
    /** The demand of an autoscaler's target does not feed one of its metrics or resources. */
    METRIC_WITHOUT_DEMAND(Bearing.DOUBT),
    /** No demand feeds a trigger of KEDA's, so it neither wakes nor scales its workload. */
    TRIGGER_WITHOUT_METRIC(Bearing.DOUBT),
    /** An HPA is KEDA's, and its ScaledObject is missing, so its workload neither rests nor wakes. */
    SCALED_OBJECT_NOT_IN_INPUT(Bearing.DOUBT),
    /** A trigger fails in the dump and no demand feeds it, so its fallback is taken to hold. */
    TRIGGER_FALLS_BACK(Bearing.ASSUMPTION),
    /** The partitions of a Kafka trigger's topic are not known, and are taken to be enough. */
    KAFKA_PARTITIONS_ASSUMED(Bearing.ASSUMPTION),
    /** A utilisation cannot be worked out, as a container has no request. */
    METRIC_WITHOUT_REQUEST(Bearing.FINDING),
    /** A metric or a policy names a container that the target lacks. */
    SCALER_CONTAINER_MISSING(Bearing.FINDING),
    /** A recommender that would only recommend is unknown, and is skipped. */
    RECOMMENDER_SKIPPED(Bearing.FINDING);

    private final Bearing bearing;

    ScalerWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
