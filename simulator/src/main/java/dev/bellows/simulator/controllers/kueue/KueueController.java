package dev.bellows.simulator.controllers.kueue;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.controllers.kueue.admission.CycleOutcome;
import dev.bellows.simulator.controllers.kueue.admission.KueueScheduler;
import dev.bellows.simulator.controllers.kueue.admission.KueueWorkload;
import dev.bellows.simulator.controllers.kueue.admission.QueueSetup;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadAdmission;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadPreemption;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadSpec;
import dev.bellows.simulator.controllers.workloads.CronJobController;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.decision.Hold;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.QueueHistory;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Kueue's controller in a run: it takes Jobs as they come and go, and carries out what its cycles decide. */
final class KueueController implements RunningController, Reconciler, RunObserver {
    private static final int MAX_CAUSES = 20;

    final ControlPlane plane;
    final KueueScheduler scheduler;
    final long podsReadySeconds;
    final List<String> excludedPrefixes;

    private final KueueSpec spec;
    private final RunContext run;
    private final SeriesSteps steps;
    private final QuotaMeter quotas;
    private final Map<Ref, List<ObjectVersions<KueueSpec.ManagedJob>>> managed = new HashMap<>();
    private final Map<Ref, QueuedJobController> initialJobs = new LinkedHashMap<>();
    private final Map<KueueWorkload, QueuedJobController> jobs = new LinkedHashMap<>();
    private final Map<String, QueueMeter> meters = new TreeMap<>();
    private final Set<Diagnostic> warnings = new LinkedHashSet<>();
    private long nextOrder;
    private long configuredAt;

    KueueController(KueueSpec spec, RunContext run) {
        this.spec = spec;
        this.run = run;
        plane = run.plane();
        steps = run.steps();
        podsReadySeconds = spec.podsReadySeconds();
        excludedPrefixes = spec.excludedPrefixes();
        scheduler = new KueueScheduler(spec.setup().first());
        quotas = new QuotaMeter(scheduler, steps);
        spec.jobs()
                .forEach(job -> managed.computeIfAbsent(job.first().job(), unused -> new ArrayList<>())
                        .add(job));
        addMeters(spec.setup().first());
        if (!spec.equals(KueueSpec.NONE)) {
            plane.observe(this);
        }
    }

    static Hold noPriorityClass(String name) {
        return new Hold.Blocked(
                "its priority class " + name + " is not in the input, so Kueue makes no workload for it");
    }

    static String describeLoop(CycleOutcome outcome) {
        return "Jobs of " + String.join(", ", outcome.loopingQueues())
                + " preempt each other in circles, as they would in Kueue itself. Bellows stopped that; change the queues'"
                + " preemption policies";
    }

    /** A controller for a Job or a CronJob that Kueue manages at any time. */
    @Override
    public Optional<WorkloadController> controllerFor(Workload workload) {
        if (!managed.containsKey(workload.ref())) {
            return Optional.empty();
        }
        if (workload.ref().kind().equals(Ref.CRON_JOB)) {
            return Optional.of(new CronJobController(workload, this::manifestJob));
        }
        QueuedJobController job = manifestJob(workload, null);
        initialJobs.putIfAbsent(workload.ref(), job);
        return Optional.of(job);
    }

    private QueuedJobController manifestJob(Workload workload, @Nullable Reconciler parent) {
        List<ObjectVersions<KueueSpec.ManagedJob>> lives = managed.getOrDefault(workload.ref(), List.of());
        String name = workload.ref().qualifiedName() + (parent == null ? "" : "-" + plane.now());
        return new QueuedJobController(
                this,
                workload,
                parent,
                name,
                () -> lives.stream()
                        .filter(life -> life.from() <= plane.now() && plane.now() < life.until())
                        .map(life -> life.at(plane.now()))
                        .findFirst());
    }

    /** Queues the input's Jobs, whose pods must be in place, and awaits those that come later. */
    @Override
    public void podsAdopted() {
        for (KueueSpec.ManagedJob job : spec.atStart()) {
            Optional.ofNullable(initialJobs.get(job.job())).ifPresent(found -> found.reconcile(plane));
        }
        spec.setup().bySecond().tailMap(0L, false).keySet().forEach(second -> plane.wakeAt(second, this));
        // An event that switches a Workload on or off leaves its Job as it is, and so does not wake it.
        initialJobs.forEach((ref, job) -> managed.getOrDefault(ref, List.of()).stream()
                .filter(life -> life.bySecond().values().stream().anyMatch(KueueSpec.ManagedJob::deactivated))
                .forEach(life ->
                        life.bySecond().tailMap(0L, false).keySet().forEach(second -> plane.wakeAt(second, job))));
        new JobSubmissions(this, run.timeline()).start(spec.streams());
        NodeSupply.doubts(run, spec).forEach(run.warnings());
    }

    /** Makes the workload of a Job, which is not queued yet. */
    KueueWorkload createWorkload(QueuedJobController job, String name, WorkloadSpec workloadSpec) {
        KueueWorkload kueueWorkload = new KueueWorkload(name, workloadSpec, nextOrder++);
        jobs.put(kueueWorkload, job);
        plane.wake(this);
        return kueueWorkload;
    }

    /** Takes a workload out of its queue, or frees its quota. */
    void removeWorkload(KueueWorkload kueueWorkload) {
        jobs.remove(kueueWorkload);
        scheduler.remove(kueueWorkload);
        quotaChanged(kueueWorkload);
    }

    /** Takes note that a workload's quota has changed, or that it is queued again. */
    void quotaChanged(KueueWorkload kueueWorkload) {
        scheduler.clusterQueueOf(kueueWorkload.spec()).ifPresent(quotas::markDirty);
        plane.wake(this);
    }

    /** Absent if there is no such ClusterQueue. */
    Optional<QueueMeter> meterOf(WorkloadSpec workloadSpec) {
        return scheduler.clusterQueueOf(workloadSpec).map(meters::get);
    }

    void warn(String warning) {
        warnings.add(QueueWarning.KUEUE_JOB_INADMISSIBLE.of(warning));
    }

    @Override
    public void reconcile(ControlPlane unused) {
        Map.Entry<Long, QueueSetup> version =
                Objects.requireNonNull(spec.setup().bySecond().floorEntry(plane.now()));
        if (version.getKey() != configuredAt) {
            configuredAt = version.getKey();
            List<KueueWorkload> drained = scheduler.reconfigure(version.getValue());
            addMeters(version.getValue());
            jobs.values().forEach(QueuedJobController::findMeter);
            drained.forEach(kueueWorkload -> job(kueueWorkload).evict("QueueStopped", Optional.empty()));
        }
        if (scheduler.hasWork()) {
            CycleOutcome outcome = scheduler.run();
            for (WorkloadAdmission admission : outcome.admissions()) {
                job(admission.workload()).admit(admission.flavors());
                quotas.markDirty(admission.clusterQueue());
            }
            for (WorkloadPreemption preemption : outcome.preemptions()) {
                meterOf(preemption.by().spec()).ifPresent(QueueMeter::countPreemptor);
                job(preemption.victim())
                        .evict(preemption.reason(), Optional.of(preemption.by().name()));
            }
            if (outcome.loopDetected()) {
                warnings.add(QueueWarning.KUEUE_PREEMPTION_LOOP.of(describeLoop(outcome)));
            }
        }
        quotas.update(plane.now());
    }

    private void addMeters(QueueSetup setup) {
        setup.clusterQueues()
                .forEach(queue -> meters.computeIfAbsent(queue.name(), name -> new QueueMeter(steps))
                        .setQueue(queue));
        quotas.configure(setup, plane.now());
    }

    private QueuedJobController job(KueueWorkload kueueWorkload) {
        return Objects.requireNonNull(jobs.get(kueueWorkload));
    }

    @Override
    public void podBound(LivePod pod) {
        if (pod.owner() instanceof QueuedJobController job) {
            job.podBound();
        }
    }

    /** What happened that should not have, and the Jobs that can never be admitted. */
    @Override
    public List<Diagnostic> finalWarnings() {
        Map<WorkloadSpec, Optional<String>> causes = new HashMap<>();
        Map<String, List<KueueWorkload>> stuck = new LinkedHashMap<>();
        jobs.forEach((kueueWorkload, job) -> {
            if (job.isPending()) {
                causes.computeIfAbsent(kueueWorkload.spec(), unused -> permanentCause(kueueWorkload))
                        .ifPresent(cause -> stuck.computeIfAbsent(cause, same -> new ArrayList<>())
                                .add(kueueWorkload));
            }
        });
        List<Diagnostic> all = new ArrayList<>(warnings);
        stuck.entrySet().stream()
                .limit(MAX_CAUSES)
                .forEach(one -> all.add(QueueWarning.KUEUE_JOB_INADMISSIBLE.of(
                        "Job " + one.getValue().get(0).name() + " can never be admitted: " + one.getKey()
                                + (one.getValue().size() > 1
                                        ? " (and " + (one.getValue().size() - 1) + " more like it)"
                                        : ""))));
        return all;
    }

    private Optional<String> permanentCause(KueueWorkload kueueWorkload) {
        List<Hold> holds = scheduler.explain(kueueWorkload);
        Set<String> tooSmall = new HashSet<>();
        Set<String> tried = new HashSet<>();
        for (Hold hold : holds) {
            if (hold instanceof Hold.Shortage shortage) {
                tried.add(shortage.flavor());
                if (shortage.wanted() > shortage.most()) {
                    tooSmall.add(shortage.flavor());
                }
            }
        }
        return tooSmall.equals(tried) && holds.stream().noneMatch(Hold.Behind.class::isInstance) && !holds.isEmpty()
                ? Optional.of(holds.stream().map(Hold::describe).collect(Collectors.joining("; ")))
                : Optional.empty();
    }

    @Override
    public void finish(Activity.Builder result, Function<Ref, OptionalDouble> costOf) {

        List<QueueHistory> histories = new ArrayList<>();
        meters.forEach((name, meter) -> histories.add(meter.close(quotas.close(name), costOf)));
        result.queues(histories);
    }
}
