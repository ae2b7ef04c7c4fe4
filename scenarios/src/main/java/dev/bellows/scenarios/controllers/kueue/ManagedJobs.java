package dev.bellows.scenarios.controllers.kueue;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.workload.QueuedJob;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.simulator.controllers.kueue.KueueSpec;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadSpec;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Decides which Jobs Kueue manages, and what each requests. */
final class ManagedJobs {
    private static final List<String> EXEMPT = List.of("kube-system", "kueue-system");
    private static final String DEFAULT_QUEUE = "default";

    /** What a dump's Workload object says of its Job. */
    private record DumpedWorkload(Optional<Integer> priority, Map<String, String> flavors) {}

    private static final DumpedWorkload NOTHING = new DumpedWorkload(Optional.empty(), Map.of());

    private final Warnings warnings;
    private final WorkloadObjects workloads;
    private final KueueState state;
    private final Map<Ref, JobLabels> jobLabels = new HashMap<>();
    private final Map<Ref, DumpedWorkload> recorded = new HashMap<>();
    private final Set<Ref> deactivated = new HashSet<>();
    private final Set<Ref> pending = new LinkedHashSet<>();
    private final Map<Ref, String> queues = new LinkedHashMap<>();

    /** Those that have a queue's name, while there is no queue at all. */
    private final Set<Ref> awaitingKueue = new LinkedHashSet<>();

    /** Those whose Workloads are yet to be made, and so follow the priority classes that events bring. */
    private final Set<Ref> awaitingWorkload = new LinkedHashSet<>();

    private final ObjectStore<KueueSpec.ManagedJob> managed = new ObjectStore<>();

    ManagedJobs(Warnings warnings, WorkloadObjects workloads, KueueState state) {
        this.warnings = warnings;
        this.workloads = workloads;
        this.state = state;
    }

    void add(Ref ref, JobLabels read) {
        JobLabels earlier = jobLabels.get(ref);
        jobLabels.put(ref, earlier != null && earlier.dumped() && !read.dumped() ? read.over(earlier) : read);
        pending.add(ref);
    }

    void addWorkload(Ref job, Value root) {
        Map<String, String> flavors = new TreeMap<>();
        root.at("status", "admission", "podSetAssignments")
                .items()
                .forEach(podSet -> flavors.putAll(podSet.get("flavors").textMap()));
        DumpedWorkload read = new DumpedWorkload(
                root.at("spec", "priority").optional(Value::intValue), Collections.unmodifiableMap(flavors));
        recorded.merge(job, read, (before, now) -> now.flavors.isEmpty() ? before : now);
        boolean changed = root.at("spec", "active").booleanOr(true) ? deactivated.remove(job) : deactivated.add(job);
        if (changed && queues.containsKey(job)) {
            awaitingWorkload.add(job);
        }
    }

    /** Finds the queues of the new Jobs, before their pods are counted. */
    void assignQueues(boolean installed, long second) {
        for (Ref ref : pending) {
            JobLabels job = labelsOf(ref);
            Optional<String> queue = queueOf(ref, job);
            if (queue.isPresent() && !workloads.queued(ref).finished()) {
                queues.put(ref, queue.get());
                awaitingKueue.add(ref);
                warn(ref, job, queue.get(), installed);
            } else {
                end(ref, second);
                job.misplaced()
                        .ifPresent(place -> warnings.add(
                                KueueWarning.KUEUE_LABEL_MISPLACED,
                                place,
                                "Kueue does not queue a Job by the label here; move it to the labels of the Job, or of"
                                        + " a CronJob's jobTemplate"));
            }
        }
        pending.clear();
        if (installed) {
            for (Ref ref : awaitingKueue) {
                workloads.resume(ref);
                labelsOf(ref).unmodelledFeatures().forEach((feature, place) -> feature.warn(warnings, place));
            }
            awaitingKueue.clear();
        }
    }

    /** Makes the Workloads of those among the Jobs that were just resolved. */
    void createWorkloads(List<Workload> resolved, boolean installed, long second) {
        for (Ref ref : List.copyOf(awaitingWorkload)) {
            managed.latest(ref).ifPresent(job -> put(ref, job.workloadSpec().pod(), second));
        }
        for (Workload workload : resolved) {
            Ref ref = workload.ref();
            if (queues.containsKey(ref)) {
                KueueSpec.ManagedJob job = put(ref, workload.shape(), second);
                if (installed) {
                    warnOfPriority(job);
                }
            }
        }
    }

    void delete(Ref ref, long second) {
        jobLabels.remove(ref);
        recorded.remove(ref);
        deactivated.remove(ref);
        end(ref, second);
    }

    List<ObjectVersions<KueueSpec.ManagedJob>> all(KeptEvents events) {
        return KueueState.byName(managed, events);
    }

    private void end(Ref ref, long second) {
        queues.remove(ref);
        awaitingKueue.remove(ref);
        awaitingWorkload.remove(ref);
        managed.delete(ref, second);
    }

    /** Kueue writes the default queue's name on a Job as it is created, so one in a dump has it if it got it. */
    private Optional<String> queueOf(Ref ref, JobLabels job) {
        if (EXEMPT.contains(ref.namespace())) {
            return Optional.empty();
        }
        boolean defaulted = !job.dumped()
                && state.localQueues
                        .names()
                        .contains(new Ref(KueueObjects.LOCAL_QUEUE, ref.namespace(), DEFAULT_QUEUE));
        return job.queue().or(() -> defaulted ? Optional.of(DEFAULT_QUEUE) : Optional.empty());
    }

    private KueueSpec.ManagedJob put(Ref ref, PodShape pod, long second) {
        JobLabels job = labelsOf(ref);
        QueuedJob queued = workloads.queued(ref);
        boolean asDumped = job.dumped() && !queued.changed();
        boolean inactive = deactivated.contains(ref) && !queued.changed();
        boolean running = asDumped && job.running() && !inactive;
        DumpedWorkload seen = asDumped ? recorded.getOrDefault(ref, NOTHING) : NOTHING;
        Optional<Integer> priority = classPriority(job, queued).or(seen::priority);
        Optional<String> missing = priority.isPresent() || running
                ? Optional.empty()
                : Optional.of(job.priorityClass().orElse(queued.priorityClass()));
        KueueSpec.ManagedJob made = new KueueSpec.ManagedJob(
                ref,
                new WorkloadSpec(
                        Objects.requireNonNull(queues.get(ref)),
                        priority.orElse(0),
                        queued.count(),
                        queued.requests(),
                        pod),
                missing,
                queued.changed() ? Optional.empty() : job.created(),
                running ? Optional.of(seen.flavors) : Optional.empty(),
                inactive);
        if (missing.isPresent() || ref.kind().equals(Ref.CRON_JOB)) {
            awaitingWorkload.add(ref);
        } else {
            awaitingWorkload.remove(ref);
        }
        if (!managed.latest(ref).equals(Optional.of(made))) {
            managed.put(ref, second, made, job.location());
        }
        return made;
    }

    private Optional<Integer> classPriority(JobLabels job, QueuedJob queued) {
        if (job.priorityClass().isEmpty()) {
            return queued.priority().stream().boxed().findFirst();
        }
        return job.priorityClass()
                .flatMap(name -> state.priorities.latest(KueueState.global(KueueObjects.PRIORITY, name)));
    }

    private void warn(Ref ref, JobLabels job, String queue, boolean installed) {
        if (installed) {
            state.warnIfMissing(
                    new Ref(KueueObjects.LOCAL_QUEUE, ref.namespace(), queue),
                    job.running() ? "the Job uses no quota" : "the Job waits",
                    job.location(),
                    warnings);
        } else {
            warnings.add(
                    KueueWarning.KUEUE_QUEUES_NOT_IN_INPUT,
                    job.location(),
                    "no queue is in the input, and without any the label holds no Job back; add Kueue's LocalQueues,"
                            + " ClusterQueues and ResourceFlavors");
        }
    }

    private void warnOfPriority(KueueSpec.ManagedJob made) {
        JobLabels job = labelsOf(made.job());
        boolean waits = made.missingPriorityClass().isPresent();
        if (job.priorityClass().isPresent() && (waits || !recorded.containsKey(made.job()))) {
            state.warnIfMissing(
                    KueueState.global(KueueObjects.PRIORITY, job.priorityClass().get()),
                    waits ? "the Job stays suspended" : "the Job has priority 0",
                    job.location(),
                    warnings);
        } else if (waits) {
            warnings.add(
                    KueueWarning.KUEUE_REFERENCE_MISSING,
                    "Jobs without their PriorityClass",
                    job.location(),
                    "there is no PriorityClass " + made.missingPriorityClass().get()
                            + ", so the Job stays suspended; add one of that name");
        }
    }

    private JobLabels labelsOf(Ref ref) {
        return Objects.requireNonNull(jobLabels.get(ref));
    }
}
