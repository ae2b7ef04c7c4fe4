package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.pod.Claim;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Optional;

/**
 * A Deployment, ReplicaSet, ReplicationController, StatefulSet, DaemonSet, Job or CronJob, or a {@link
 * CustomWorkload}.
 *
 * @param node its template's {@code nodeName}
 * @param claimTemplates a StatefulSet's {@code volumeClaimTemplates}
 * @param revision its template now
 * @param original the template that the input's pods came from
 */
record Controller(
        Ref ref,
        Optional<Ref> owner,
        LabelSelector selector,
        PodTemplate template,
        Optional<String> node,
        List<Claim> claimTemplates,
        int firstOrdinal,
        Demand demand,
        Lifecycle lifecycle,
        Revision revision,
        Revision original,
        Location location) {

    /**
     * One version of a pod template.
     *
     * @param fingerprint equal for templates that differ only by the API server's defaults
     * @param stored whether it comes from a cluster
     */
    record Revision(String fingerprint, boolean stored) {}

    boolean isChanged() {
        return !revision.fingerprint.equals(original.fingerprint);
    }

    boolean is(String kind) {
        return ref.kind().equals(kind);
    }
}
