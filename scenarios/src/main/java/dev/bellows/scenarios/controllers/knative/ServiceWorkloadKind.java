package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.kubernetes.workload.CustomWorkloadKind;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import java.util.Optional;

/** Finds the Knative Service of a pod. */
final class ServiceWorkloadKind implements CustomWorkloadKind {
    @Override
    public String kind() {
        return KnativeService.KIND;
    }

    @Override
    public String ownerLabel() {
        return KnativeObjects.SERVICE_LABEL;
    }

    @Override
    public Optional<String> revisionLabel() {
        return Optional.of(Revisions.LABEL);
    }

    /** A Service states only its least scale, and its traffic has asked for the pods that it has. */
    @Override
    public boolean keepsRunningPods() {
        return true;
    }
}
