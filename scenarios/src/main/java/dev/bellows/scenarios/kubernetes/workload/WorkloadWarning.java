package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What is found in controllers, and in how they go together with the pods of the input. */
public enum WorkloadWarning implements WarningCode {
    /** A manifest differs from a snapshot's object in nothing that the snapshot kept, and so replaces no pods. */
    TEMPLATE_TAKEN_AS_UNCHANGED(Diagnostic.Bearing.ASSUMPTION),
    /** A controller's status reports pods that are not in the input, so all its replicas count as pending. */
    PODS_NOT_IN_INPUT(Diagnostic.Bearing.DOUBT),
    /** A manifest's pods in the input have other requests, and without the running controller it cannot count as a change. */
    PODS_DIFFER_FROM_MANIFEST(Diagnostic.Bearing.DOUBT),
    /** Running pods request other amounts than their template, so new ones are taken to get the same from admission. */
    REQUESTS_FROM_RUNNING_PODS(Diagnostic.Bearing.ASSUMPTION),
    /** Pods with scheduling gates are left out, though they will need room once the gates are lifted. */
    SCHEDULING_GATES(Diagnostic.Bearing.DOUBT),
    /** A manifest drops the {@code replicas} that the last one stated, which sets the count to 1. */
    REPLICAS_RESET(Diagnostic.Bearing.FINDING),
    /** A Helm release's workload keeps its count, as the dump does not show whether the last release stated {@code replicas}. */
    HELM_REPLICAS_KEPT(Diagnostic.Bearing.ASSUMPTION),
    /** A paused Deployment's new template replaces no pod. */
    ROLLOUT_PAUSED(Diagnostic.Bearing.FINDING),
    /** A CronJob's run time is taken from its finished runs. */
    RUN_TIME_FROM_JOBS(Diagnostic.Bearing.ASSUMPTION),
    /** A Helm or Argo CD hook that an installation or upgrade does not run is left out. */
    HOOK_LEFT_OUT(Diagnostic.Bearing.ASSUMPTION),
    /** An event applies a Node, a namespace's labels or the priority expander's ConfigMap, which stay as they were. */
    EVENT_CANNOT_CHANGE_OBJECT(Diagnostic.Bearing.DOUBT);

    private final Diagnostic.Bearing bearing;

    WorkloadWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
