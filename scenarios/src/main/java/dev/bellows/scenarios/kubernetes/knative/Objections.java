package dev.bellows.scenarios.kubernetes.knative;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Knative's webhook would say against one object. Reading goes on past each, so that a plan still has its pods. */
final class Objections {
    private final Warnings warnings;
    private final boolean admitted;
    private @Nullable InputException first;

    /** An object that a cluster has admitted, perhaps under settings that the input lacks, only gets warnings. */
    Objections(Warnings warnings, boolean admitted) {
        this.warnings = warnings;
        this.admitted = admitted;
    }

    void refuse(Value value, String problem) {
        refuse(value.error(problem));
    }

    void refuse(InputException fault) {
        // No cluster has seen what the command line puts into a dumped object.
        if (admitted && !fault.file().startsWith("--set ")) {
            warnings.add(
                    fault.location(),
                    "is in the cluster, though Knative would refuse it under the settings in the input: "
                            + fault.problem());
        } else if (first == null) {
            first = fault;
        }
    }

    void warn(Value value, String message) {
        warnings.add(value.location(), message);
    }

    Optional<InputException> first() {
        return Optional.ofNullable(first);
    }
}
