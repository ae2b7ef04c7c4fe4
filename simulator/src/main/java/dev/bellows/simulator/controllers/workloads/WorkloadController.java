package dev.bellows.simulator.controllers.workloads;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.PodDeletionOrder;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;

/** The controller of one {@link Workload}. As an {@link IntSupplier}, it tells a disruption budget its scale. */
public abstract class WorkloadController implements Reconciler, IntSupplier {
    private final Set<LivePod> orphans = new HashSet<>();
    private Workload workload;

    protected WorkloadController(Workload workload) {
        this.workload = workload;
    }

    /** The controller for a workload's kind. Whatever is no StatefulSet, Job or CronJob just keeps its replicas. */
    public static WorkloadController of(Workload workload) {
        return switch (workload.ref().kind()) {
            case Ref.STATEFUL_SET -> new StatefulSetController(workload);
            case Ref.JOB -> new JobController(workload, null);
            case Ref.CRON_JOB -> new CronJobController(workload, JobController::new);
            default -> new DeploymentController(workload);
        };
    }

    /** What is wanted now. */
    public final Workload workload() {
        return workload;
    }

    /** How many pods it wants now. */
    public int desiredPods() {
        return workload.replicas();
    }

    @Override
    public final int getAsInt() {
        return desiredPods();
    }

    /** Changes the number of replicas. */
    public void scale(ControlPlane plane, int replicas) {
        workload = workload.withReplicas(replicas);
        noteWanted(plane, replicas);
        plane.wake(this);
    }

    /** Replaces what is wanted, as {@code kubectl apply} does. */
    public final void apply(ControlPlane plane, Workload wanted) {
        Workload before = workload;
        workload = wanted;
        noteWanted(plane, wanted.replicas());
        applied(plane, !wanted.shape().equals(before.shape()));
        plane.wake(this);
    }

    /** Deletes the workload and its pods. */
    public void delete(ControlPlane plane) {
        workload = workload.withReplicas(0);
        noteWanted(plane, 0);
        pods().forEach(pod -> plane.end(pod, LivePod.EndReason.DELETED));
    }

    /** Its pods that have not ended, as a copy. */
    public abstract List<LivePod> pods();

    /** Counts a pod of the input among its own. */
    protected abstract void adopt(Pod found, LivePod pod);

    /** Follows {@link #apply}. */
    protected abstract void applied(ControlPlane plane, boolean newTemplate);

    /** Fails if that is more than can be modelled, by itself or with what the others want. */
    final void noteWanted(ControlPlane plane, int pods) {
        plane.podLimits().note(this, workload.ref(), pods);
    }

    /** Keeps count of its pods on vanished nodes. Call it with each pod that has changed. */
    protected final void noteOrphan(LivePod pod) {
        if (pod.isOrphaned()) {
            orphans.add(pod);
        } else if (!orphans.isEmpty()) {
            orphans.remove(pod);
        }
    }

    /** How many pods it still takes to be running, although their node is gone. */
    protected final int orphans() {
        return orphans.size();
    }

    /** Whether admission, and the rate limit of the controller of that kind, allow a pod now. If not, it is woken later. */
    protected final boolean mayCreate(ControlPlane plane, String kind) {
        return plane.accepts(this, workload.ref(), workload.shape())
                && plane.limiterOf(kind).tryAcquire(this);
    }

    protected final LivePod create(ControlPlane plane, PodShape shape) {
        return plane.create(this, workload.ref(), shape, workload.lifecycle());
    }

    /** Deletes so many of these pods, in the order in which a ReplicaSet would. */
    protected final void deletePods(ControlPlane plane, Collection<LivePod> pods, int count) {
        if (count <= 0) {
            return;
        }
        long now = plane.now();
        SplittableRandom random = plane.chance().of(workload.ref().toString()).at("shrink", now);
        for (LivePod pod : PodDeletionOrder.first(count, pods, one -> deletionCriteria(one, now), random)) {
            plane.end(pod, LivePod.EndReason.DELETED);
        }
    }

    private static PodDeletionOrder.Criteria deletionCriteria(LivePod pod, long now) {
        LiveNode node = pod.boundAt() == Clock.NEVER ? null : pod.node();
        return new PodDeletionOrder.Criteria(
                node == null ? PodDeletionOrder.PENDING : node.state().id(),
                pod.shape().spec().deletionCost(),
                pod.isReady() ? now - pod.readyAt() : -1,
                now - pod.createdAt());
    }
}
