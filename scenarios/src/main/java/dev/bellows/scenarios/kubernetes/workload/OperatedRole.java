package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Ref;
import java.util.Map;

/**
 * The like pods that an operator keeps for one custom resource.
 *
 * @param object the custom resource, which may have several roles
 * @param podLabels what its pods are known by; if empty, their owners tell
 * @param keepsRunning whether it scales itself, so that its pods in a dump show its count better than {@code replicas}
 */
public record OperatedRole(
        Ref ref,
        Ref object,
        ObjectIdentity id,
        Map<String, String> podLabels,
        PodTemplate template,
        int replicas,
        boolean keepsRunning,
        Location location) {

    /** The same, once its object no longer has it. */
    public OperatedRole dropped() {
        return new OperatedRole(ref, object, id, podLabels, template, 0, false, location);
    }
}
