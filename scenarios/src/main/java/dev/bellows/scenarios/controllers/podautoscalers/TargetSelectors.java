package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Selectors;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The selectors that workloads show in their scale subresource. */
final class TargetSelectors {
    private static final Set<String> SCALABLE = Set.of(
            "apps/Deployment", "apps/StatefulSet", "apps/ReplicaSet", "/ReplicationController", "argoproj.io/Rollout");

    private final FieldReaders fields;
    private final Map<Ref, LabelSelector> stated = new HashMap<>();

    TargetSelectors(FieldReaders fields) {
        this.fields = fields;
    }

    void observe(Document document) {
        Value spec = document.root().get("spec");
        if (!spec.isMapping()
                || !spec.get("selector").isPresent()
                || !SCALABLE.contains(document.group() + "/" + document.kind())) {
            return;
        }
        Value selector = spec.get("selector");
        LabelSelector read = document.kind().equals(Ref.REPLICATION_CONTROLLER)
                        && !selector.get("matchLabels").isMapping()
                ? LabelSelector.of(selector.textMap())
                : Selectors.of(fields.selectors().labels(selector));
        // No workload of a cluster has an empty selector.
        if (!read.equals(LabelSelector.EVERYTHING)) {
            stated.put(
                    new Ref(document.kind(), fields.identities().namespaceOr(document.namespace()), document.name()),
                    read);
        }
    }

    /** {@link LabelSelector#NOTHING} where none is stated. */
    LabelSelector of(Ref target) {
        return stated.getOrDefault(target, LabelSelector.NOTHING);
    }
}
