package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.volume.VolumeClaim;
import dev.bellows.simulator.model.DoNotDisrupt;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What matters of a pod, or of a controller's template, before other objects have had their say.
 *
 * @param annotations only those that the autoscaler, the controllers and the {@link SidecarInjector}s act on
 * @param spec shared, and never changed once read. It has no {@code nodeName}, and of the volumes only the local ones
 * @param admitted whether the API server's admission has been through it already
 * @param location the spec of the first pod or template like this
 */
public record PodTemplate(
        String namespace,
        Map<String, String> labels,
        Map<String, String> annotations,
        PodSpec spec,
        List<VolumeClaim> claims,
        boolean ofDaemonSet,
        boolean admitted,
        Location location) {

    public PodTemplate withLabels(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(labels);
        all.putAll(more);
        return new PodTemplate(namespace, all, annotations, spec, claims, ofDaemonSet, admitted, location);
    }

    public PodTemplate withClaims(List<VolumeClaim> more) {
        List<VolumeClaim> all = Stream.concat(claims.stream(), more.stream()).toList();
        return new PodTemplate(namespace, labels, annotations, spec, all, ofDaemonSet, admitted, location);
    }

    PodTemplate withSpec(PodSpec other) {
        return new PodTemplate(namespace, labels, annotations, other, claims, ofDaemonSet, admitted, location);
    }

    PodTemplate withAnnotations(Map<String, String> all) {
        return new PodTemplate(namespace, labels, all, spec, claims, ofDaemonSet, admitted, location);
    }

    /** Whether a pod has each of this template's containers, with the image that the template states. */
    public boolean imagesAgreeWith(PodTemplate pod) {
        for (var mine : spec.getContainers()) {
            var theirs = PodSpecs.container(pod.spec, mine.getName());
            if (theirs == null || !Objects.equals(mine.getImage(), theirs.getImage())) {
                return false;
            }
        }
        return true;
    }

    /** A gated pod is not offered to the scheduler, so the autoscaler never sees it as unschedulable. */
    public boolean isGated() {
        return !spec.getSchedulingGates().isEmpty();
    }

    /** Whether its {@code do-not-disrupt} annotation is a duration, which counts from the pod's start. */
    public boolean isProtectedForAWhile() {
        return PodAnnotations.doNotDisrupt(annotations)
                .flatMap(DoNotDisrupt::duration)
                .isPresent();
    }

    /** How long after its {@code deletionTimestamp} the autoscaler still expects the pod to be there. */
    public Duration gracePeriod() {
        return Duration.ofSeconds(spec.getTerminationGracePeriodSeconds());
    }

    /** Whether a pod has each of this template's containers, with the requests that the template states. */
    public boolean requestsAgreeWith(PodTemplate pod) {
        return spec.getContainers().stream()
                .allMatch(mine -> pod.spec.getContainers().stream()
                        .anyMatch(theirs -> theirs.getName().equals(mine.getName())
                                && theirs.getResources()
                                        .getRequests()
                                        .entrySet()
                                        .containsAll(mine.getResources()
                                                .getRequests()
                                                .entrySet())));
    }
}
