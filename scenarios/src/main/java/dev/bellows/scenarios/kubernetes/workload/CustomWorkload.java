package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;

/**
 * A custom resource that makes like pods, such as a Knative Service or an Agones Fleet.
 *
 * @param template its pods, with what its controller adds to them
 * @param written the part of the object whose change replaces its pods
 * @param replicas the pods that a plan counts for it
 */
public record CustomWorkload(
        Ref ref,
        ObjectIdentity id,
        PodTemplate template,
        Value written,
        int replicas,
        Lifecycle lifecycle,
        Location location) {
    /** One whose pods come and go by Kubernetes' defaults. */
    public CustomWorkload(
            Ref ref, ObjectIdentity id, PodTemplate template, Value written, int replicas, Location location) {
        this(ref, id, template, written, replicas, Lifecycle.DEFAULT, location);
    }

    /** Equal for two versions whose pods would not be replaced. */
    public String fingerprint() {
        return TemplateFingerprint.of(written);
    }
}
