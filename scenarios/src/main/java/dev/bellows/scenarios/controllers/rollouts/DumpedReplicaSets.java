package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplates;
import dev.bellows.scenarios.kubernetes.workload.CustomWorkload;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a dump's ReplicaSets say of the Rollouts that own them, for a dump that lacks those. */
final class DumpedReplicaSets {
    static final String REVISION = "rollout.argoproj.io/revision";
    private static final String DESIRED_REPLICAS = "rollout.argoproj.io/desired-replicas";

    private record DumpedSet(Document object, int replicas) {}

    private final FieldReaders fields;
    private final Map<Ref, Map<String, DumpedSet>> byRollout = new TreeMap<>(WorkloadObjects.BY_NAME);
    private final Map<Ref, Ref> ownerByName = new HashMap<>();
    private final Set<Ref> ofBatch = new TreeSet<>(WorkloadObjects.BY_NAME);

    DumpedReplicaSets(FieldReaders fields) {
        this.fields = fields;
    }

    /** Takes any ReplicaSet. */
    void note(Document set) {
        Ref name = new Ref(Ref.REPLICA_SET, fields.identities().namespaceOr(set.namespace()), set.name());
        // Applying a manifest leaves the owner of the object that it replaces.
        rolloutOf(set, fields)
                .or(() -> Optional.ofNullable(ownerByName.get(name)))
                .ifPresent(rollout -> {
                    ownerByName.put(name, rollout);
                    ofBatch.add(rollout);
                    int replicas = set.root()
                            .at("spec", "replicas")
                            .optional(count -> count.intValue(0))
                            .orElse(1);
                    byRollout
                            .computeIfAbsent(rollout, unused -> new TreeMap<>())
                            .put(set.name(), new DumpedSet(set, replicas));
                });
    }

    /** The Rollout that owns an object, of whatever kind and shape. */
    static Optional<Ref> rolloutOf(Document object, FieldReaders fields) {
        return object.root().find("metadata", "ownerReferences").filter(Value::isList).stream()
                .flatMap(owners -> owners.items().stream())
                .filter(owner -> RolloutsInput.ROLLOUT.matches(Document.blank(
                        owner.peek("apiVersion").map(Value::text).orElse(""),
                        owner.peek("kind").map(Value::text).orElse(""))))
                .flatMap(owner -> owner.peek("name").stream())
                .map(name -> new Ref(Ref.ROLLOUT, fields.identities().namespaceOr(object.namespace()), name.text()))
                .findFirst();
    }

    /** The Rollouts that those of this batch name, in order. */
    List<Ref> owners() {
        return List.copyOf(ofBatch);
    }

    /** The Rollout as its newest ReplicaSet with pods shows it. */
    CustomWorkload standIn(Ref rollout, PodTemplates templates, Lifecycle lifecycle) {
        List<DumpedSet> sets =
                List.copyOf(byRollout.getOrDefault(rollout, Map.of()).values());
        Document newest = sets.stream()
                .max(Comparator.comparing((DumpedSet set) -> set.replicas() > 0)
                        .thenComparing(set -> number(set.object(), REVISION).orElse(0)))
                .orElseThrow()
                .object();
        long running = sets.stream().mapToLong(DumpedSet::replicas).sum();
        // In an update the sets have more pods than the Rollout has replicas; outside one, they have the last word.
        boolean updating = sets.stream().filter(set -> set.replicas() > 0).count() > 1;
        int replicas = number(newest, DESIRED_REPLICAS)
                .filter(desired -> updating)
                .orElse((int) Math.min(Integer.MAX_VALUE, running));
        return new CustomWorkload(
                rollout,
                new ObjectIdentity(rollout.namespace(), rollout.name(), true, Optional.empty()),
                templates.ofController(rollout, newest.root(), List.of()),
                newest.root().at("spec", "template"),
                replicas,
                lifecycle,
                newest.location());
    }

    void finishBatch() {
        ofBatch.clear();
    }

    /** One of the annotations in which Argo keeps a number. */
    static Optional<Integer> number(Document object, String annotation) {
        return Optional.of(object.annotation(annotation))
                .filter(text -> text.matches("\\d{1,9}"))
                .map(Integer::valueOf);
    }
}
