package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.volume.VolumeClaim;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A Deployment, ReplicaSet, ReplicationController, StatefulSet, DaemonSet, Job or CronJob, or a {@link
 * CustomWorkload}.
 *
 * @param node its template's {@code nodeName}
 * @param claimTemplates a StatefulSet's {@code volumeClaimTemplates}
 * @param lastRun how long a pod of a finished Job took, or of the last run of a CronJob
 * @param ifResumed for a Job that is suspended, or a CronJob whose Jobs are, what holds once it is not
 * @param revision its template now
 * @param original the template that the input's pods came from
 */
record WorkloadObject(
        Ref ref,
        Optional<Ref> owner,
        LabelSelector selector,
        Optional<String> node,
        List<VolumeClaim> claimTemplates,
        DesiredReplicas demand,
        ReplicasField replicasField,
        Optional<Duration> lastRun,
        Lifecycle lifecycle,
        Optional<Timing> ifResumed,
        Revision revision,
        Revision original,
        Location location) {

    /**
     * One version of a pod template.
     *
     * @param fingerprint equal for templates that differ only by the API server's defaults
     * @param stored whether it comes from a cluster
     * @param rolledOut whether it comes from a cluster whose controller has seen it
     * @param hash what a StatefulSet's or a custom resource's status says that the pods of this version are labelled with
     */
    record Revision(
            PodTemplate template, String fingerprint, boolean stored, boolean rolledOut, Optional<String> hash) {
        Revision withHash(Optional<String> value) {
            return new Revision(template, fingerprint, stored, rolledOut, value);
        }
    }

    /** How many pods it wants, and how they come and go. */
    record Timing(DesiredReplicas demand, Lifecycle lifecycle) {}

    /** The same with no Job suspended, if one is. */
    Optional<WorkloadObject> resumed() {
        return ifResumed.map(timing -> new WorkloadObject(
                ref,
                owner,
                selector,
                node,
                claimTemplates,
                timing.demand,
                replicasField,
                lastRun,
                timing.lifecycle,
                Optional.empty(),
                revision,
                original,
                location));
    }

    PodTemplate template() {
        return revision.template;
    }

    boolean isChanged() {
        return !revision.fingerprint.equals(original.fingerprint);
    }

    boolean is(String kind) {
        return ref.kind().equals(kind);
    }
}
