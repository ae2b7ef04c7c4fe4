package dev.bellows.scenarios.loader.operators;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.operator.DeclaredRole;
import dev.bellows.scenarios.kubernetes.operator.KindDeclaration;
import dev.bellows.scenarios.kubernetes.operator.ShippedKinds;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.workload.OperatedRole;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.model.Ref;
import io.fabric8.kubernetes.api.model.Container;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects the objects of declared kinds, and hands their roles to the workloads at the end of each batch. */
final class OperatorObjects implements ControllerObjects {
    private record Version(Document document, KindDeclaration declaration, ObjectIdentity id) {}

    private final FieldReaders fields;
    private final WorkloadObjects workloads;

    /** The input's custom resources, since the Scenario that declares their kind may come last. */
    private final List<Document> waiting = new ArrayList<>();

    private final Map<Ref, List<Version>> batch = new LinkedHashMap<>();
    private final Map<Ref, Version> latest = new LinkedHashMap<>();
    private final Map<Ref, Map<Ref, OperatedRole>> roles = new LinkedHashMap<>();
    private List<KindDeclaration> stated = List.of();
    private boolean configured;

    OperatorObjects(FieldReaders fields, WorkloadObjects workloads) {
        this.fields = fields;
        this.workloads = workloads;
    }

    @Override
    public void observe(Document document) {
        if (!configured && (KindDeclaration.mayBeDeclared(document) || takes(document))) {
            waiting.add(document);
        }
        if (!configured && document.group().contains(".")) {
            noteOwner(document);
        }
    }

    /** Nothing is known of the object's type, so no shape is an error. */
    private void noteOwner(Document document) {
        String namespace = fields.identities().namespaceOr(document.namespace());
        document.root()
                .find("metadata", "ownerReferences")
                .filter(Value::isList)
                .map(owners -> owners.get(0))
                .flatMap(owner -> owner.peek("kind")
                        .flatMap(kind -> owner.peek("name").map(name -> new Ref(kind.text(), namespace, name.text()))))
                .ifPresent(owner ->
                        workloads.operated().noteOwner(new Ref(document.kind(), namespace, document.name()), owner));
    }

    @Override
    public boolean takes(Document document) {
        return KindDeclaration.find(stated, document).isPresent();
    }

    @Override
    public void add(Document document, long second) {
        if (configured) {
            KindDeclaration.find(stated, document).ifPresent(declaration -> read(document, declaration));
        }
    }

    @Override
    public void configure(ScenarioSpec scenario) {
        stated = KindDeclaration.of(scenario.field("customKinds"));
        configured = true;
        waiting.forEach(document -> add(document, ObjectStore.INPUT));
        waiting.clear();
    }

    private void read(Document document, KindDeclaration declaration) {
        document.warnOfRepeatedKeys(fields.warnings());
        ObjectIdentity id = fields.identities().read(document.root());
        Ref ref = id.ref(kindOf(declaration).refKind());
        Version version = new Version(named(document, id), declaration, id);
        batch.computeIfAbsent(ref, unused -> new ArrayList<>()).add(version);
        latest.put(ref, version);
    }

    /** A declaration's labels hold the name, also of an object that has only a {@code generateName}. */
    private static Document named(Document document, ObjectIdentity id) {
        Value root = document.root();
        return root.at("metadata", "name").textOr("").isEmpty()
                ? Values.document(Values.with(root, List.of("metadata", "name"), Values.text(root, id.name())))
                : document;
    }

    /** Volcano's Job is not Kubernetes' own. */
    private static ObjectKind kindOf(KindDeclaration declaration) {
        ObjectKind kind = ShippedKinds.kind(declaration.group(), declaration.kind());
        boolean isTaken = new ObjectKinds(List.of())
                .all().stream()
                        .anyMatch(known ->
                                known.name().equals(kind.name()) && !known.has(ObjectKind.Trait.NOT_NAMED_BY_EVENTS));
        return isTaken
                ? new ObjectKind(
                        kind.name(), kind.groups(), List.of(), kind.name() + "." + declaration.group(), kind.traits())
                : kind;
    }

    @Override
    public List<ObjectKind> declaredKinds() {
        return stated.stream().map(OperatorObjects::kindOf).toList();
    }

    @Override
    public void finishBatch(Batch finished) {
        if (batch.isEmpty()) {
            return;
        }
        // What takes its pods' fields from a parent changes with that.
        latest.forEach((ref, version) -> {
            if (parentOf(version).filter(batch::containsKey).isPresent()) {
                batch.putIfAbsent(ref, List.of(version));
            }
        });
        List<OperatedRole> changes = new ArrayList<>();
        batch.forEach((ref, versions) -> {
            Version last = versions.get(versions.size() - 1);
            for (Version version : versions) {
                try {
                    changes.addAll(rolesOf(ref, version, parentVersion(version, true)));
                } catch (InputException fault) {
                    // A later version, as by --set, may be what mends it. If not, the fault comes up again.
                }
            }
            changes.addAll(rolesOf(ref, last, parentVersion(last, false)));
            warnOfMissingParts(ref, last);
        });
        stated.forEach(this::warnOfEmptyPaths);
        if (finished.second() == ObjectStore.INPUT) {
            leaveOutDoubles(changes);
        }
        batch.clear();
        if (!changes.isEmpty()) {
            workloads.operated().apply(changes, finished.second() == ObjectStore.INPUT);
        }
    }

    /**
     * An object and its owner may describe the same pods, as a RayCluster and its RayService do. The owner counts, unless
     * only the other has been changed.
     */
    private void leaveOutDoubles(List<OperatedRole> changes) {
        Set<Ref> doubles = new HashSet<>();
        batch.forEach((ref, versions) -> versions.get(0)
                .id()
                .owner()
                .filter(owner -> batch.containsKey(owner) && describesPodsOf(owner, ref, changes))
                .ifPresent(owner -> doubles.add(
                        versions.size() > 1
                                        && Objects.requireNonNull(batch.get(owner))
                                                        .size()
                                                == 1
                                ? owner
                                : ref)));
        changes.removeIf(role -> doubles.contains(role.object()));
        doubles.forEach(roles::remove);
        doubles.forEach(latest::remove);
    }

    private boolean describesPodsOf(Ref owner, Ref object, List<OperatedRole> versions) {
        Set<Map<String, String>> labels = roles.getOrDefault(object, Map.of()).values().stream()
                .map(OperatedRole::podLabels)
                .filter(known -> !known.isEmpty())
                .collect(Collectors.toSet());
        return !labels.isEmpty()
                && versions.stream().anyMatch(role -> role.object().equals(owner) && labels.contains(role.podLabels()));
    }

    private static Optional<Ref> parentOf(Version version) {
        return version.declaration().parentOf(version.document(), version.id().namespace());
    }

    private Optional<Document> parentVersion(Version version, boolean earliest) {
        return parentOf(version)
                .map(parent -> earliest && batch.containsKey(parent)
                        ? batch.get(parent).get(0)
                        : latest.get(parent))
                .map(Version::document);
    }

    /** In a dump, the running pods show what the paths do not. */
    private void warnOfEmptyPaths(KindDeclaration declaration) {
        List<Ref> objects = batch.keySet().stream()
                .filter(ref ->
                        Objects.requireNonNull(latest.get(ref)).declaration().equals(declaration))
                .toList();
        boolean findsNothing = objects.stream()
                .flatMap(ref -> roles.getOrDefault(ref, Map.of()).values().stream())
                .allMatch(role -> !role.id().stored()
                        && role.template().spec().getContainers().stream()
                                .map(Container::getResources)
                                .allMatch(amounts -> amounts.getRequests().isEmpty()
                                        && amounts.getLimits().isEmpty()));
        if (!objects.isEmpty() && findsNothing && declaration.hasRoles()) {
            fields.warnings()
                    .add(
                            OperatorWarning.DECLARED_PATHS_FIND_NOTHING,
                            declaration.location(),
                            "leads to no requests in any " + declaration.kind()
                                    + "; check its paths, or give it defaultRequests");
        }
    }

    private void warnOfMissingParts(Ref ref, Version version) {
        version.declaration()
                .partsNeededBy(version.document())
                .filter(kind -> !version.id().stored()
                        && latest.values().stream()
                                .noneMatch(other -> parentOf(other).equals(Optional.of(ref))))
                .ifPresent(kind -> fields.warnings()
                        .add(
                                WorkloadWarning.PODS_NOT_IN_INPUT,
                                version.document().location(),
                                "has pods in " + kind + " objects, and the input has none of them"));
    }

    /** Its roles now, and with no replicas those that an earlier version had. */
    private List<OperatedRole> rolesOf(Ref object, Version version, Optional<Document> parent) {
        Map<Ref, OperatedRole> all = new LinkedHashMap<>(roles.getOrDefault(object, Map.of()));
        all.replaceAll((ref, role) -> role.dropped());
        boolean deleting =
                version.document().root().at("metadata", "deletionTimestamp").isPresent();
        for (DeclaredRole role : version.declaration().rolesOf(version.document(), parent)) {
            String name = role.name().isEmpty() ? object.name() : object.name() + "-" + role.name();
            Ref ref = new Ref(object.kind(), object.namespace(), name);
            all.put(
                    ref,
                    new OperatedRole(
                            ref,
                            version.id().ref(version.document().kind()),
                            version.id(),
                            role.podLabels(),
                            template(ref, role),
                            deleting ? 0 : role.replicas(),
                            role.keepsRunning(),
                            role.location()));
        }
        roles.put(object, all);
        return List.copyOf(all.values());
    }

    private PodTemplate template(Ref ref, DeclaredRole role) {
        try {
            return workloads.templates().ofCustom(ref, role.metadata(), role.spec());
        } catch (InputException fault) {
            Location at = fault.location();
            String field = role.specField().isEmpty() ? at.field() : role.specField() + "." + at.field();
            throw new InputException(new Location(at.file(), at.line(), at.object(), field), fault.problem(), fault);
        }
    }

    @Override
    public Map<Ref, List<Ref>> workloadsByName() {
        Map<Ref, List<Ref>> named = new LinkedHashMap<>();
        roles.forEach((object, own) -> {
            List<Ref> all = new ArrayList<>();
            for (Ref role : own.keySet()) {
                named.put(role, workloads.operated().workloadsOf(role));
                all.addAll(workloads.operated().workloadsOf(role));
            }
            named.put(object, all);
        });
        return named;
    }

    @Override
    public void delete(Ref ref, long second) {
        latest.remove(ref);
        roles.getOrDefault(ref, Map.of()).keySet().forEach(workloads.operated()::forget);
        roles.remove(ref);
    }

    @Override
    public List<Ref> names() {
        return List.copyOf(latest.keySet());
    }

    @Override
    public Map<Ref, InputException> faults() {
        return Map.of();
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        return (events, warnings, refusals) -> Optional.empty();
    }
}
