package dev.bellows.simulator.controllers.kueue;

import dev.bellows.simulator.controllers.kueue.admission.KueueWorkload;
import dev.bellows.simulator.controllers.workloads.JobController;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.history.QueueHistory;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Job that has pods only while Kueue has admitted it. It does the work of Kueue's {@code
 * jobframework.JobReconciler}.
 */
final class QueuedJobController extends JobController {
    private static final long BASE_BACKOFF_SECONDS = 60;
    private static final long MAX_BACKOFF_SECONDS = 3600;

    private enum State {
        /** It has no workload: it is new, finished, or not Kueue's. */
        UNMANAGED,
        /** Its workload cannot be made, or waits out a back-off. */
        NOT_QUEUED,
        PENDING,
        ADMITTED,
        /** It keeps its quota until its pods have gone. */
        EVICTED
    }

    private final KueueController kueue;
    private final String name;
    private final Supplier<Optional<KueueSpec.ManagedJob>> version;
    private final QueueMeter.JobTimes times;
    private final Set<LivePod> terminating = new HashSet<>();
    private Optional<KueueSpec.ManagedJob> submitted = Optional.empty();
    private int parallelism;
    private State state = State.UNMANAGED;
    private @Nullable KueueWorkload kueueWorkload;
    private Optional<PodShape> admittedPod = Optional.empty();
    private int reservedPods;
    private int admissions;
    private long backoff;
    private boolean podsReady;
    private boolean timedOut;
    private boolean begun;

    /** {@code version} says what Kueue makes of it now; nothing while Kueue does not manage it. */
    QueuedJobController(
            KueueController kueue,
            Workload workload,
            @Nullable Reconciler parent,
            String name,
            Supplier<Optional<KueueSpec.ManagedJob>> version) {
        super(workload, parent);
        this.kueue = kueue;
        this.name = name;
        this.version = version;
        times = new QueueMeter.JobTimes(workload.ref());
    }

    boolean isPending() {
        return state == State.PENDING;
    }

    @Override
    protected Optional<PodShape> podTemplate() {
        return state == State.UNMANAGED ? super.podTemplate() : admittedPod;
    }

    @Override
    public void podChanged(LivePod pod) {
        super.podChanged(pod);
        if (pod.phase() == LivePod.Phase.TERMINATING) {
            terminating.add(pod);
        } else {
            terminating.remove(pod);
        }
    }

    @Override
    public void delete(ControlPlane plane) {
        super.delete(plane);
        plane.wake(this);
    }

    @Override
    public void reconcile(ControlPlane plane) {
        syncWorkload();
        super.reconcile(plane);
        if (state == State.ADMITTED) {
            if (desiredPods() < reservedPods) {
                reservedPods = desiredPods();
                kueue.scheduler.shrink(kueueWorkload(), reservedPods);
                kueue.quotaChanged(kueueWorkload());
            }
            podsReady = podsReady || allPods(LivePod::isReady);
            podBound();
        } else if (state == State.EVICTED && terminating.isEmpty()) {
            requeue();
        }
    }

    /** Kueue gives a Job a new workload if its pods or their number change. */
    private void syncWorkload() {
        Optional<KueueSpec.ManagedJob> now = desiredPods() == 0 ? Optional.empty() : version.get();
        boolean same = now.map(KueueSpec.ManagedJob::workloadSpec)
                        .equals(submitted.map(KueueSpec.ManagedJob::workloadSpec))
                && now.map(KueueSpec.ManagedJob::deactivated).equals(submitted.map(KueueSpec.ManagedJob::deactivated))
                && (now.isEmpty() || parallelism == workload().replicas());
        if (same) {
            return;
        }
        if (state != State.UNMANAGED) {
            removeWorkload();
            times.end(
                    kueue.plane.now(),
                    now.isEmpty() && desiredPods() == 0 && workload().replicas() > 0);
            state = State.UNMANAGED;
            if (now.isPresent()) {
                pods().forEach(pod -> kueue.plane.end(pod, LivePod.EndReason.DELETED));
            }
        }
        submitted = now;
        parallelism = workload().replicas();
        now.ifPresent(this::submit);
        begun = true;
    }

    private void submit(KueueSpec.ManagedJob job) {
        admittedPod = Optional.empty();
        state = State.NOT_QUEUED;
        findMeter();
        if (job.hold().isPresent()) {
            kueue.warn("Job " + name + " can never be admitted: "
                    + job.hold().get().describe());
        } else if (job.admitted().isPresent() && !begun && job.job().kind().equals(Ref.JOB)) {
            KueueWorkload restored = createWorkload();
            if (kueue.scheduler.restore(restored, job.admitted().get())) {
                admit(kueue.scheduler.admission(restored).orElseThrow().flavors());
                kueue.quotaChanged(restored);
            } else {
                removeWorkload();
                state = State.UNMANAGED;
            }
        } else {
            enqueue();
        }
    }

    /** Begins to count for its ClusterQueue, once there is one. */
    void findMeter() {
        submitted
                .flatMap(job -> kueue.meterOf(job.workloadSpec()))
                .ifPresent(meter -> times.begin(meter, kueue.plane.now()));
    }

    private KueueWorkload createWorkload() {
        reservedPods = desiredPods();
        KueueWorkload made = kueue.createWorkload(
                this,
                name,
                submitted.orElseThrow().workloadSpec().withCount(reservedPods).excluding(kueue.excludedPrefixes));
        kueueWorkload = made;
        return made;
    }

    private void enqueue() {
        state = State.PENDING;
        kueue.scheduler.submit(createWorkload());
    }

    private KueueWorkload kueueWorkload() {
        return Objects.requireNonNull(kueueWorkload);
    }

    private void removeWorkload() {
        admissions++;
        if (kueueWorkload != null) {
            kueue.removeWorkload(kueueWorkload);
            kueueWorkload = null;
        }
    }

    void admit(Map<String, String> flavors) {
        ControlPlane plane = kueue.plane;
        state = State.ADMITTED;
        reservedPods = kueueWorkload().spec().count();
        admittedPod = Optional.of(kueue.scheduler.place(workload().shape(), flavors));
        podsReady = false;
        times.enter(QueueMeter.Phase.WAITING_FOR_NODES, plane.now());
        plane.wake(this);
        int admission = ++admissions;
        if (kueue.podsReadySeconds > 0) {
            // Most Jobs are up within the second, and need no timer for later.
            plane.clock().after(1, () -> awaitPods(admission, kueue.podsReadySeconds - 1));
        }
    }

    private void awaitPods(int admission, long seconds) {
        if (admissions != admission || state != State.ADMITTED || podsReady) {
            return;
        }
        if (seconds > 0) {
            kueue.plane.clock().after(seconds, () -> awaitPods(admission, 0));
        } else {
            timedOut = true;
            evict(QueueMeter.TIMED_OUT, Optional.empty());
        }
    }

    /** Looks again at whether all its pods have a node. */
    void podBound() {
        if (state == State.ADMITTED) {
            times.enter(
                    allPods(pod -> pod.boundAt() != Clock.NEVER)
                            ? QueueMeter.Phase.RUNNING
                            : QueueMeter.Phase.WAITING_FOR_NODES,
                    kueue.plane.now());
        }
    }

    void evict(String reason, Optional<String> by) {
        if (state != State.ADMITTED) {
            return;
        }
        long now = kueue.plane.now();
        long lost = pods().stream()
                .filter(LivePod::isReady)
                .mapToLong(pod -> now - pod.readyAt())
                .sum();
        times.evicted(new QueueHistory.Eviction(
                now, name, by, reason, (double) lost / Duration.ofHours(1).toSeconds()));
        state = State.EVICTED;
        admittedPod = Optional.empty();
        kueue.plane.wake(this);
    }

    /** One that was preempted keeps its place in the queue. One that timed out goes to the back, after a while. */
    private void requeue() {
        if (!timedOut) {
            state = State.PENDING;
            kueue.scheduler.requeue(kueueWorkload());
            kueue.quotaChanged(kueueWorkload());
            return;
        }
        timedOut = false;
        removeWorkload();
        state = State.NOT_QUEUED;
        backoff = Math.min(MAX_BACKOFF_SECONDS, Math.max(BASE_BACKOFF_SECONDS, 2 * backoff));
        int admission = admissions;
        kueue.plane.clock().after(backoff, () -> {
            if (admissions == admission) {
                enqueue();
            }
        });
    }
}
