package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.workloads.JobController;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** The Jobs of one ScaledJob. Its replicas count those that have not finished; only {@link #start} makes any. */
final class ScaledJobRuns extends WorkloadController {
    private final ControlPlane plane;
    private final Supplier<ScaledJob> object;
    private final boolean hasQueue;
    private final Runnable onFinished;
    private final List<Run> runs = new ArrayList<>();
    private final Map<LivePod, Run> adopted = new HashMap<>();
    private ScaledJob lastApplied;

    /** One Job. */
    private final class Run extends JobController {
        Run(Workload job) {
            super(job, ScaledJobRuns.this);
        }

        void take(Pod found, LivePod pod) {
            adopt(found, pod);
        }

        boolean hasFinished() {
            return desiredPods() == 0 && pods().isEmpty();
        }
    }

    /** With a queue, a pod has no run time: it ends when it has answered its message. */
    ScaledJobRuns(
            ControlPlane plane, Workload workload, Supplier<ScaledJob> object, boolean hasQueue, Runnable onFinished) {
        super(timed(workload, hasQueue));
        this.plane = plane;
        this.object = object;
        this.hasQueue = hasQueue;
        this.onFinished = onFinished;
        lastApplied = object.get();
    }

    private static Workload timed(Workload workload, boolean hasQueue) {
        return hasQueue
                ? workload.withLifecycle(
                        workload.lifecycle().toBuilder().runTime(null).build())
                : workload;
    }

    int unfinished() {
        runs.removeIf(Run::hasFinished);
        return runs.size();
    }

    /** The Jobs of which no pod has started its work. */
    int pending() {
        return (int) runs.stream()
                .filter(run -> run.pods().stream().noneMatch(LivePod::isReady))
                .count();
    }

    /** Whether it has a Job whose pods will never finish. */
    boolean hasEndlessJob() {
        return !hasQueue
                && runs.stream()
                        .anyMatch(run -> run.workload().lifecycle().runTime().isEmpty());
    }

    void start(int jobs) {
        Workload job = timed(workload(), hasQueue).withReplicas(object.get().parallelism());
        plane.podLimits().note(this, job.ref(), (int) Math.min(Integer.MAX_VALUE, (long) jobs * job.replicas()));
        for (int i = 0; i < jobs; i++) {
            Run run = new Run(job);
            runs.add(run);
            plane.wake(run);
        }
    }

    /** Its Jobs count their pods themselves. */
    @Override
    public void scale(ControlPlane controlPlane, int replicas) {
        super.scale(controlPlane, replicas);
        controlPlane.podLimits().note(this, workload().ref(), 0);
    }

    @Override
    public List<LivePod> pods() {
        return runs.stream().flatMap(run -> run.pods().stream()).toList();
    }

    /** A pod of the input stands for a Job that ends with it. */
    @Override
    protected void adopt(Pod found, LivePod pod) {
        Lifecycle once = workload().lifecycle().toBuilder()
                .completions(OptionalInt.empty())
                .build();
        Run run = new Run(workload().withLifecycle(once).withReplicas(1));
        run.take(found, pod);
        runs.add(run);
        adopted.put(pod, run);
    }

    @Override
    public void podChanged(LivePod pod) {
        Run run = adopted.get(pod);
        if (run != null) {
            run.podChanged(pod);
            plane.wake(run);
        }
    }

    /** KEDA deletes the Jobs of an earlier generation, whichever part of the spec has changed. */
    @Override
    protected void applied(ControlPlane controlPlane, boolean newTemplate) {
        ScaledJob job = object.get();
        if (!job.hasSpecOf(lastApplied) && !job.gradualRollout()) {
            runs.forEach(run -> run.delete(controlPlane));
        }
        lastApplied = job;
    }

    @Override
    public void delete(ControlPlane controlPlane) {
        runs.forEach(run -> run.delete(controlPlane));
        super.delete(controlPlane);
    }

    @Override
    public void reconcile(ControlPlane controlPlane) {
        int jobs = unfinished();
        if (jobs != workload().replicas()) {
            scale(controlPlane, jobs);
            onFinished.run();
        }
    }
}
