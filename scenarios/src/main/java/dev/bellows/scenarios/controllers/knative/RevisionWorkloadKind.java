package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.kubernetes.workload.CustomWorkloadKind;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;

/** Finds the pods of an earlier revision that is still routed to. Those of any other count towards its Service. */
final class RevisionWorkloadKind implements CustomWorkloadKind {
    @Override
    public String kind() {
        return KnativeService.REVISION_KIND;
    }

    @Override
    public String ownerLabel() {
        return Revisions.LABEL;
    }

    @Override
    public boolean keepsRunningPods() {
        return true;
    }
}
