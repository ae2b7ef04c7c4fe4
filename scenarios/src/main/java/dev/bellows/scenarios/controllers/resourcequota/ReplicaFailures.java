package dev.bellows.scenarios.controllers.resourcequota;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.document.coverage.CoverageWarning;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.QuotaRefusals;
import dev.bellows.simulator.controllers.resourcequota.ResourceQuota;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The workloads of a dump whose pods the API server refuses. Only a ResourceQuota of the input does that here too. */
final class ReplicaFailures {
    private static final Set<String> KINDS = Set.of("apps/Deployment", "apps/ReplicaSet", "/ReplicationController");

    private record Failure(Location location, Optional<Ref> quota) {}

    private final List<Failure> failures = new ArrayList<>();

    void observe(Document document, String namespace) {
        if (!KINDS.contains(document.group() + "/" + document.kind())) {
            return;
        }
        for (Value condition : document.root().at("status", "conditions").items()) {
            String message = condition.get("message").textOr("");
            boolean holds = !condition.get("status").textOr("").equalsIgnoreCase("False");
            if (holds && condition.get("type").textOr("").equals("ReplicaFailure")) {
                failures.add(new Failure(
                        condition.get("type").location(),
                        QuotaRefusals.quotaIn(message).map(name -> new Ref(ResourceQuota.KIND, namespace, name))));
            }
        }
    }

    /** Warns of those so far that none of these quotas explains. */
    void warn(Collection<Ref> quotas, Warnings warnings) {
        for (Failure failure : failures) {
            if (failure.quota().filter(quotas::contains).isEmpty()) {
                warnings.add(
                        CoverageWarning.FIELD_NOT_MODELLED,
                        "ReplicaFailure",
                        failure.location(),
                        "ReplicaFailure is not modelled: the cluster refuses the missing pods, but here they are made"
                                + failure.quota()
                                        .map(quota -> "; add " + quota + " to the input")
                                        .orElse(""));
            }
        }
        failures.clear();
    }
}
