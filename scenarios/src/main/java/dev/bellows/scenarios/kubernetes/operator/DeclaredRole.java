package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import java.util.Map;

/**
 * The like pods of one object of a declared kind.
 *
 * @param name empty for the role that goes by the object's own name
 * @param podLabels what its pods are known by; empty if only their owners tell
 * @param keepsRunning whether {@code replicas} is only a lower bound
 * @param specField where in the object the pod's fields are, to name them in an error
 */
public record DeclaredRole(
        String name,
        int replicas,
        boolean keepsRunning,
        Map<String, String> podLabels,
        Value metadata,
        Value spec,
        String specField,
        Location location) {}
