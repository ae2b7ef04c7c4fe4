package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import java.util.Optional;

/**
 * A PersistentVolumeClaim as a pod or a StatefulSet knows it.
 *
 * @param made whether the cluster makes it from a template where it does not exist yet
 * @param storageClass the class that it asks for: the default one if absent, and none if it is the empty text
 */
public record Claim(String name, boolean made, Optional<String> storageClass) {
    /** One that somebody else must have created. */
    static Claim named(String name) {
        return new Claim(name, false, Optional.empty());
    }

    /** One that this claim or claim template describes. The old annotation wins over the field. */
    public static Claim of(String name, Value claim) {
        Optional<String> storageClass = claim.at("metadata", "annotations", "volume.beta.kubernetes.io/storage-class")
                .optional(Value::text)
                .or(() -> claim.at("spec", "storageClassName").optional(Value::text));
        return new Claim(name, true, storageClass);
    }

    /** What this template gives for one pod of a StatefulSet. */
    Claim forPod(String pod) {
        return new Claim(name + "-" + pod, made, storageClass);
    }
}
