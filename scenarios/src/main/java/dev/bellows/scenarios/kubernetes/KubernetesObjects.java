package dev.bellows.scenarios.kubernetes;

import dev.bellows.expanders.PriorityTable;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.pod.AdmissionPlugin;
import dev.bellows.scenarios.kubernetes.workload.ChartHooks;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.kubernetes.workload.WorkloadOrigin;
import dev.bellows.scenarios.kubernetes.workload.WorkloadPart;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Collects the Kubernetes objects of one input, and hands each to its reader: a controller's, or that of the built-in
 * kinds. A later object replaces an earlier one of its kind and name. They come out in order of name, so that one seed
 * gives one plan however the files were arranged.
 */
public final class KubernetesObjects {
    private static final Set<BuiltInKind> REPLICATED = Set.of(
            BuiltInKind.DEPLOYMENT,
            BuiltInKind.REPLICA_SET,
            BuiltInKind.REPLICATION_CONTROLLER,
            BuiltInKind.STATEFUL_SET);

    private final FieldReaders fields;
    private final ObjectKinds kinds;
    private final BuiltInObjects builtIn;
    private final WorkloadObjects workloads;
    private final List<CustomObjects> controllers = new ArrayList<>();
    private final UnmodelledKinds unmodelled;
    private final TrimmedTemplates trimmed = new TrimmedTemplates(this::namespaceOr);
    private final SnapshotTemplates snapshotTemplates;
    private CustomObjects.Batch batch;

    /** Objects that name no namespace are in {@code defaultNamespace}. */
    public KubernetesObjects(String defaultNamespace, ObjectKinds kinds, Warnings warnings) {
        this.kinds = kinds;
        fields = FieldReaders.create(defaultNamespace, warnings);
        builtIn = new BuiltInObjects(fields);
        snapshotTemplates = new SnapshotTemplates(fields);
        workloads = builtIn.workloads();
        unmodelled = new UnmodelledKinds(fields, kinds.custom());
        batch = builtIn.startBatch(ObjectStore.INPUT);
    }

    /** Makes a controller's reader, and returns it. Call it before the first object. */
    public <T extends CustomObjects> T register(BiFunction<FieldReaders, WorkloadObjects, T> newReader) {
        T reader = newReader.apply(fields, workloads);
        controllers.add(reader);
        return reader;
    }

    /**
     * Takes the next object, of any kind but {@code Scenario}, and keeps no reference to it.
     *
     * @throws InputException if the API server would refuse something in it that bears on capacity
     */
    public void add(Document document) {
        if (ChartHooks.isLeftOut(document)) {
            ChartHooks.warn(document, fields.warnings());
            return;
        }
        fields.timestamps().noteCreation(document.root());
        trimmed.note(document);
        controllers.forEach(controller -> controller.observe(document));
        Optional<CustomObjects> reader = controllerOf(document);
        if (reader.isPresent()) {
            reader.get().add(document, batch.second());
            return;
        }
        Optional<BuiltInKind> kind = BuiltInKind.of(document);
        if (kind.isEmpty()) {
            unmodelled.add(document, ownerOf(document));
        } else if (kind.get() != BuiltInKind.CONFIG_MAP || document.name().equals(PriorityTable.CONFIG_MAP)) {
            addBuiltIn(kind.get(), document);
        }
    }

    /**
     * Takes the next object as {@code --set} has edited it. The edit counts as a replacement of the original, so that
     * one to a pod template replaces the pods.
     */
    public void addEdited(Document original, Document edited) {
        try {
            if (original.root().at("metadata", "name").isPresent()) {
                add(original);
            }
        } catch (InputException fault) {
            // The edit may be what mends the object. If it is not, the fault comes up again.
            add(edited);
            return;
        }
        add(edited);
    }

    /** The object to add in place of this one, so that a manifest compares with a snapshot as it would with the cluster. */
    public Document comparable(Document document) {
        return snapshotTemplates.comparable(document);
    }

    /** The nodes so far, in order of name. */
    public List<NodeObject> nodes() {
        return builtIn.nodes();
    }

    /** Says which plug-ins the cluster's platform runs. Call it before {@link #finish()}. */
    public void setAdmissionPlugins(Set<AdmissionPlugin> plugins) {
        builtIn.setAdmissionPlugins(plugins);
    }

    /**
     * Resolves what the objects mean together. Call it once, after the last object.
     *
     * @throws InputException if they stand for more pods than the limit
     */
    public Inventory finish() {
        builtIn.finishNodes();
        controllers.forEach(controller -> controller.finishBatch(batch));
        WorkloadObjects.Result resolved = builtIn.resolveWorkloads(controllers.stream()
                .flatMap(controller -> controller.resizedWorkloads().stream())
                .collect(Collectors.toSet()));
        observe(resolved);
        Inventory inventory = builtIn.inventory(resolved);
        unmodelled.warn(customNames());
        UnmodelledStates.warn(inventory, fields);
        return inventory;
    }

    /**
     * Reads manifests that are applied while the cluster runs, in the light of all objects before them. Call it after
     * {@link #finish()}.
     */
    public AppliedManifests apply(List<Document> documents, long second) {
        batch = builtIn.startBatch(second);
        Set<Ref> keepReplicas = new TreeSet<>(WorkloadObjects.BY_NAME);
        for (Document document : documents) {
            Optional<BuiltInKind> kind = BuiltInKind.of(document);
            if (kind.filter(known -> isFixed(known, document)).isPresent()) {
                fields.simulationWarnings()
                        .add(
                                WorkloadWarning.EVENT_CANNOT_CHANGE_OBJECT,
                                document.location(),
                                "is passed over, as no event can change it");
                continue;
            }
            add(comparable(trimmed.comparable(document)));
            if (kind.filter(REPLICATED::contains).isPresent() && !ChartHooks.isLeftOut(document)) {
                Ref ref = nameOf(document).orElseThrow();
                if (workloads.keepsReplicas(ref)) {
                    keepReplicas.add(ref);
                } else {
                    keepReplicas.remove(ref);
                }
            }
        }
        controllers.forEach(controller -> controller.finishBatch(batch));
        unmodelled.warn(customNames());
        WorkloadObjects.Result resolved = workloads.resolveAdded();
        observe(resolved);
        resolved.workloads().stream()
                .map(Workload::ref)
                .filter(ref -> controllers.stream().anyMatch(controller -> controller.keepsReplicas(ref)))
                .forEach(keepReplicas::add);
        return new AppliedManifests(
                resolved, List.copyOf(keepReplicas), List.copyOf(batch.budgets().values()));
    }

    /** Takes note that an object was deleted, so that one applied later under its name is new. */
    public void forget(Ref ref, long second) {
        controllers.forEach(controller -> controller.delete(ref, second));
        workloads.forget(ref);
    }

    /** The object's name, if it is of a kind that is read. */
    public Optional<Ref> nameOf(Document document) {
        Optional<String> kind = isCustom(document)
                ? kinds().custom().stream()
                        .filter(one -> one.matches(document))
                        .findFirst()
                        .map(ObjectKind::refKind)
                : BuiltInKind.of(document).map(BuiltInKind::toString);
        String namespace = kinds.isNamespaced(document.kind()) ? namespaceOr(document.namespace()) : "";
        return kind.filter(known -> !ChartHooks.isLeftOut(document))
                .map(known -> new Ref(known, namespace, document.name()));
    }

    public ObjectKinds kinds() {
        List<ObjectKind> custom = new ArrayList<>(kinds.custom());
        controllers.forEach(controller -> custom.addAll(controller.declaredKinds()));
        return custom.size() == kinds.custom().size() ? kinds : new ObjectKinds(custom);
    }

    /** See {@link CustomObjects#workloadsByName()}. */
    public Map<Ref, List<Ref>> workloadsByName() {
        Map<Ref, List<Ref>> named = new LinkedHashMap<>();
        controllers.forEach(controller -> named.putAll(controller.workloadsByName()));
        return named;
    }

    /** See {@link WorkloadObjects#parts()}. */
    public Map<Ref, WorkloadPart> parts() {
        return workloads.parts();
    }

    /** Whether a controller's reader takes the object. */
    public boolean isCustom(Document document) {
        return controllerOf(document).isPresent();
    }

    /** The names of such objects that have not been deleted, in no order. */
    public List<Ref> customNames() {
        return controllers.stream()
                .flatMap(controller -> controller.names().stream())
                .toList();
    }

    /** The first fault of each such object that a cluster would refuse. */
    public Map<Ref, InputException> customFaults() {
        Map<Ref, InputException> faults = new LinkedHashMap<>();
        controllers.forEach(controller -> faults.putAll(controller.faults()));
        return faults;
    }

    /** The stated namespace, or the default one for the empty text. */
    public String namespaceOr(String stated) {
        return fields.identities().namespaceOr(stated);
    }

    /** Of the latest version of a workload. */
    public WorkloadOrigin originOf(Ref workload) {
        return workloads.originOf(workload);
    }

    /** Collects the warnings that do not concern a plan. */
    public Warnings simulationWarnings() {
        return fields.simulationWarnings();
    }

    private void addBuiltIn(BuiltInKind kind, Document document) {
        document.warnOfRepeatedKeys(fields.warnings());
        Document rest = document;
        if (kind == BuiltInKind.NODE) {
            for (CustomObjects controller : controllers) {
                rest = controller.withoutOwnFields(rest);
            }
        }
        Value root = fields.known().check(rest.root(), kind.model());
        ObjectIdentity id = fields.identities().read(root);
        builtIn.add(kind, id, root);
        if (kind == BuiltInKind.JOB || kind == BuiltInKind.CRON_JOB) {
            controllers.forEach(controller -> controller.observeJob(id.ref(kind.toString()), id, root, batch.second()));
        }
    }

    private void observe(WorkloadObjects.Result resolved) {
        controllers.forEach(controller -> controller.observeWorkloads(resolved.workloads(), batch.second()));
        builtIn.warnOfMissingSidecars(resolved);
    }

    private Optional<CustomObjects> controllerOf(Document document) {
        for (CustomObjects controller : controllers) {
            if (controller.takes(document)) {
                return Optional.of(controller);
            }
        }
        return Optional.empty();
    }

    private Optional<Ref> ownerOf(Document document) {
        return controllers.stream()
                .flatMap(controller -> controller.ownerOf(document).stream())
                .findFirst();
    }

    private static boolean isFixed(BuiltInKind kind, Document document) {
        return kind == BuiltInKind.NODE
                || (kind == BuiltInKind.NAMESPACE
                        && document.root().at("metadata", "labels").isPresent())
                || (kind == BuiltInKind.CONFIG_MAP && document.name().equals(PriorityTable.CONFIG_MAP));
    }
}
