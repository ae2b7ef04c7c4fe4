package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledJob;
import dev.bellows.simulator.controllers.podautoscalers.keda.Trigger;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoad;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Polls the triggers of one ScaledJob, and starts its Jobs. */
final class ScaledJobController {
    private final ScaleTarget target;
    private final Optional<WorkloadLoad> load;
    private final Optional<WorkloadDemand> demand;
    private boolean endless;

    private ScaledJobController(ScaleTarget target, Optional<WorkloadLoad> load, Optional<WorkloadDemand> demand) {
        this.target = target;
        this.load = load;
        this.demand = demand;
    }

    static ScaledJobController start(
            ObjectVersions<ScaledJob> versions,
            ScaleTarget target,
            Optional<WorkloadLoad> load,
            Optional<WorkloadDemand> demand) {
        target.attach(versions.first().ref());
        ScaledJobController controller = new ScaledJobController(target, load, demand);
        TriggerPolling.start(target.plane, versions, ScaledJob::pollingSeconds, controller::poll);
        return controller;
    }

    Optional<Diagnostic> warning() {
        return endless
                ? Optional.of(PodScalingWarning.SCALED_JOB_WITHOUT_RUN_TIME.at(
                        Place.ofObject(target.ref.toString()),
                        "has no run time, so its Jobs never finish; give its demand a queue, or give it a runTime under"
                                + " the Scenario's workloads, or the annotation bellows.dev/run-time"))
                : Optional.empty();
    }

    private void poll(ScaledJob job) {
        if (job.paused() || !(target.controller().orElse(null) instanceof ScaledJobRuns runs)) {
            return;
        }
        List<JobScalingPolicy.Reading> active = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        for (Trigger trigger : job.triggers()) {
            double value = valueOf(job, trigger).orElse(trigger.activation());
            if (trigger.isActive(value)) {
                active.add(new JobScalingPolicy.Reading(trigger.reported(value), trigger.target()));
                reasons.add(TriggerPolling.describe(trigger.metric(), value));
            }
        }
        runs.reconcile(target.plane);
        int running = runs.unfinished();
        int more = job.policy().jobsToStart(active, running, runs.pending());
        if (more > 0) {
            runs.start(more);
            target.scale(
                    running + more,
                    "KEDA starts " + more + (more == 1 ? " Job" : " Jobs")
                            + (running < job.policy().minJobs()
                                    ? " to keep its minReplicaCount"
                                    : ", as " + String.join(" and ", reasons)));
        }
        endless |= runs.hasEndlessJob();
    }

    /** The {@code accurate} strategy is for queues whose length leaves out the messages that Jobs have taken. */
    private OptionalDouble valueOf(ScaledJob job, Trigger trigger) {
        if (load.isEmpty()) {
            return OptionalDouble.empty();
        }
        boolean readsQueue = demand.filter(
                        found -> found.queue().isPresent() && !found.metrics().containsKey(trigger.metric()))
                .isPresent();
        return readsQueue && job.policy().strategy() == JobScalingPolicy.Strategy.ACCURATE
                ? OptionalDouble.of((double) load.get().waitingMessages())
                : load.get().metric(trigger.metric());
    }
}
