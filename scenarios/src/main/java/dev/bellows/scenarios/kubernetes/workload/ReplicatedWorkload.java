package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.util.Optional;

/**
 * A custom resource whose {@code spec} has {@code replicas}, {@code template} and {@code paused} as a Deployment's
 * does, so that a later manifest treats them by the same rules.
 *
 * @param templateSource the workload whose template it uses in place of its own
 * @param revisionHash what its status says that the pods of this template are labelled with
 */
public record ReplicatedWorkload(
        Ref ref,
        ObjectIdentity id,
        Value root,
        Optional<Ref> templateSource,
        Optional<String> revisionHash,
        Lifecycle lifecycle) {}
