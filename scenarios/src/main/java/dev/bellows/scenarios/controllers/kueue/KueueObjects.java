package dev.bellows.scenarios.controllers.kueue;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.kubernetes.field.LabelSyntax;
import dev.bellows.scenarios.kubernetes.field.ObjectFaults;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.field.ResourceListReader;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.kueue.KueueSpec;
import dev.bellows.simulator.controllers.kueue.admission.QueueSetup;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Collects Kueue's objects of one input, and the Jobs that they hold back. An object that a cluster would refuse is
 * left out, and its fault is kept.
 */
final class KueueObjects implements ControllerObjects {
    static final String GROUP = "kueue.x-k8s.io";
    static final String FLAVOR = "ResourceFlavor";
    static final String COHORT = "Cohort";
    static final String CLUSTER_QUEUE = "ClusterQueue";
    static final String LOCAL_QUEUE = "LocalQueue";
    static final String PRIORITY = "WorkloadPriorityClass";

    private static final String WORKLOAD = "Workload";
    private static final List<String> KINDS =
            KueueInput.KINDS.stream().map(ObjectKind::name).toList();
    private static final Map<String, UnmodelledFeature> UNMODELLED_KINDS = Map.of(
            "Topology", UnmodelledFeature.TOPOLOGY,
            "AdmissionCheck", UnmodelledFeature.ADMISSION_CHECKS,
            "ProvisioningRequestConfig", UnmodelledFeature.ADMISSION_CHECKS,
            "MultiKueueConfig", UnmodelledFeature.MULTI_KUEUE,
            "MultiKueueCluster", UnmodelledFeature.MULTI_KUEUE);

    private final KueueFields fields;
    private final Warnings warnings;
    private final KueueState state = new KueueState();
    private final ManagedJobs jobs;
    private final Set<Ref> pending = new LinkedHashSet<>();
    private final ObjectFaults faults = new ObjectFaults();
    private final Map<String, Integer> firstPriorities = new HashMap<>();
    private Map<String, Map<String, String>> namespaceLabels = Map.of();
    private KueueConfiguration configuration = KueueConfiguration.DEFAULT;
    private boolean installed;

    KueueObjects(FieldReaders readers, WorkloadObjects workloads) {
        fields = new KueueFields(readers);
        warnings = readers.warnings();
        jobs = new ManagedJobs(warnings, workloads, state);
    }

    @Override
    public boolean takes(Document document) {
        return (document.group().equals(GROUP) && !document.kind().isEmpty()) || KueueConfiguration.isIn(document);
    }

    @Override
    public void add(Document document, long second) {
        String kind = document.kind();
        String namespace = fields.readers().identities().namespaceOr(document.namespace());
        Ref ref = new Ref(kind, kind.equals(LOCAL_QUEUE) || kind.equals(WORKLOAD) ? namespace : "", document.name());
        faults.read(ref, second, () -> {
            if (KINDS.contains(kind)) {
                installed |= kind.equals(CLUSTER_QUEUE) || kind.equals(LOCAL_QUEUE);
                state.locations.put(ref, document.location());
                pending.add(ref);
                document.warnOfRepeatedKeys(warnings);
                put(ref, document, second);
            } else if (KueueConfiguration.isIn(document)) {
                configure(document, second);
            } else {
                addOther(document);
            }
        });
    }

    @Override
    public void observeJob(Ref ref, ObjectIdentity id, Value root, long second) {
        JobLabels labels = JobLabels.read(ref, id, root);
        jobs.add(ref, second == ObjectStore.INPUT ? labels : labels.anew());
    }

    /** Warns of the queue label on an object of any other kind than a Job. */
    @Override
    public void observe(Document document) {
        boolean job = document.group().equals("batch");
        if (!job && !takes(document)) {
            JobLabels.queueLabel(document.root())
                    .filter(label -> document.root()
                            .peek("metadata", "labels", "job-name")
                            .isEmpty())
                    .ifPresent(label -> UnmodelledFeature.OTHER_KINDS.warn(warnings, label.location()));
        }
    }

    @Override
    public void finishBatch(Batch batch) {
        if (batch.second() == ObjectStore.INPUT) {
            // No event changes them.
            namespaceLabels = new TreeMap<>(batch.namespaceLabels());
        }
        for (Ref ref : pending) {
            state.priorities.latest(ref).ifPresent(value -> firstPriorities.putIfAbsent(ref.name(), value));
            state.warnOfGaps(ref, warnings);
        }
        pending.clear();
        jobs.assignQueues(installed, batch.second());
    }

    @Override
    public void observeWorkloads(List<Workload> workloads, long second) {
        jobs.createWorkloads(workloads, installed, second);
    }

    @Override
    public void delete(Ref ref, long second) {
        jobs.delete(ref, second);
        state.delete(ref, second);
    }

    @Override
    public List<Ref> names() {
        return state.names();
    }

    @Override
    public Map<Ref, InputException> faults() {
        return faults.byObject();
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        KueueReader reader = new KueueReader(this, new ResourceListReader(context.warnings()));
        List<KueueSpec.JobStream> streams = reader.streams(context.scenario().field("jobs"), context.arrivals());
        long podsReadySeconds = KueueReader.seconds(
                context.scenario().field("kueue").get("podsReadyTimeout"), configuration.podsReadySeconds());
        return (events, unused, refusals) -> SpecFactory.unlessEmpty(
                new KueueSpec(setup(events), jobs(events), streams, podsReadySeconds, configuration.excludedPrefixes()),
                KueueSpec.NONE);
    }

    /** Every LocalQueue that there ever is. */
    @Override
    public List<Ref> jobQueues() {
        return state.localQueues.entries().stream()
                .map(ObjectStore.Entry::ref)
                .distinct()
                .sorted(WorkloadObjects.BY_NAME)
                .toList();
    }

    /** The objects in second 0, and in each second in which one of those events applies or deletes one. */
    ObjectVersions<QueueSetup> setup(KeptEvents events) {
        return state.setups(events, namespaceLabels);
    }

    /** Whether there is a ClusterQueue or a LocalQueue at any time, be it one that is refused. */
    boolean isInstalled() {
        return installed;
    }

    /** The Jobs and CronJobs that Kueue manages at any time, in order of name; none unless it is installed. */
    List<ObjectVersions<KueueSpec.ManagedJob>> jobs(KeptEvents events) {
        return installed ? jobs.all(events) : List.of();
    }

    /** The first value that a WorkloadPriorityClass of that name has. */
    Optional<Integer> priorityOf(String workloadPriorityClass) {
        return Optional.ofNullable(firstPriorities.get(workloadPriorityClass));
    }

    /** Where each object that there ever was is last written. Only a LocalQueue's name has a namespace. */
    Map<Ref, Location> locations() {
        return Collections.unmodifiableMap(state.locations);
    }

    private static String version(Document document) {
        String version = document.apiVersion().substring(GROUP.length() + 1);
        boolean served = version.equals(QueueReader.BETA_1)
                || version.equals(QueueReader.BETA_2)
                || (version.equals(QueueReader.ALPHA) && document.kind().equals(COHORT));
        if (!served) {
            throw document.root().get("apiVersion").expected(GROUP + "/v1beta2 or " + GROUP + "/v1beta1");
        }
        return version;
    }

    private void put(Ref ref, Document document, long second) {
        String version = version(document);
        Value root = document.root();
        Location location = document.location();
        fields.readers().identities().read(root);
        LabelSyntax.subdomain(root.at("metadata", "name"));
        if (ref.kind().equals(PRIORITY)) {
            fields.known(root, "apiVersion", "kind", "metadata", "value", "description");
            state.priorities.put(ref, second, root.get("value").intValue(), location);
            return;
        }
        Value spec = fields.readers().checkRoot(root).get("spec");
        QueueReader reader = new QueueReader(fields, version);
        switch (ref.kind()) {
            case FLAVOR -> state.flavors.put(ref, second, FlavorReader.read(fields, ref.name(), root), location);
            case COHORT -> state.cohorts.put(ref, second, reader.cohort(ref.name(), spec), location);
            case CLUSTER_QUEUE -> state.clusterQueues.put(ref, second, reader.clusterQueue(ref.name(), spec), location);
            default -> state.localQueues.put(ref, second, reader.localQueue(ref, spec), location);
        }
    }

    private void configure(Document document, long second) {
        if (second == ObjectStore.INPUT) {
            configuration = KueueConfiguration.read(document, fields);
        } else {
            UnmodelledFeature.RECONFIGURATION.warn(warnings, document.location());
        }
    }

    private void addOther(Document document) {
        Value root = document.root();
        UnmodelledFeature feature = UNMODELLED_KINDS.get(document.kind());
        if (feature != null) {
            feature.warn(warnings, document.location());
        } else if (document.kind().equals(WORKLOAD)) {
            fields.readers()
                    .identities()
                    .read(root)
                    .owner()
                    .filter(owner -> owner.kind().equals(Ref.JOB))
                    .ifPresentOrElse(
                            job -> jobs.addWorkload(job, root),
                            () -> UnmodelledFeature.OTHER_KINDS.warn(warnings, document.location()));
        } else {
            String problem = "unknown kind \"" + document.kind() + "\"" + Suggestions.hint(document.kind(), KINDS);
            if (Suggestions.nearest(document.kind(), KINDS).isPresent()) {
                throw root.get("kind").error(problem);
            }
            warnings.add(KueueWarning.KUEUE_OBJECT_PASSED_OVER, root.get("kind").location(), "passed over: " + problem);
        }
    }
}
