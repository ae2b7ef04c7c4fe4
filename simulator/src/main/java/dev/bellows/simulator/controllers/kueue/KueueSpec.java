package dev.bellows.simulator.controllers.kueue;

import dev.bellows.simulator.controllers.kueue.admission.QueueSetup;
import dev.bellows.simulator.controllers.kueue.admission.WorkloadSpec;
import dev.bellows.simulator.decision.Hold;
import dev.bellows.simulator.engine.arrivals.ArrivalProcess;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Kueue, and the Jobs that it manages.
 *
 * @param setup from second 0 on
 * @param jobs the Jobs and CronJobs of manifests that it manages, in order of name. Their workloads state the pods that
 *     they want once they are admitted
 * @param podsReadySeconds how long an admitted Job's pods may take to be ready before it is evicted; 0 for ever
 * @param excludedPrefixes of the resources that quota does not count
 */
public record KueueSpec(
        ObjectVersions<QueueSetup> setup,
        List<ObjectVersions<ManagedJob>> jobs,
        List<JobStream> streams,
        long podsReadySeconds,
        List<String> excludedPrefixes)
        implements ControllerSpec {
    /** Kueue's default for {@code waitForPodsReady.timeout}. */
    public static final long PODS_READY_SECONDS = 1800;

    public static final KueueSpec NONE =
            new KueueSpec(ObjectVersions.of(QueueSetup.NONE), List.of(), List.of(), PODS_READY_SECONDS, List.of());

    /**
     * A Job, or each run of a CronJob.
     *
     * @param missingPriorityClass its name, if that is why the Job gets no Workload and stays suspended
     * @param created where the manifest says
     * @param admitted present for a Job that is running in a dump: each resource's flavor, or none where the dump does not say
     * @param deactivated whether its Workload has {@code active: false}
     */
    public record ManagedJob(
            Ref job,
            WorkloadSpec workloadSpec,
            Optional<String> missingPriorityClass,
            Optional<Instant> created,
            Optional<Map<String, String>> admitted,
            boolean deactivated) {
        /** What keeps it out of its queue, whatever the quota. */
        Optional<Hold> hold() {
            return deactivated
                    ? Optional.of(new Hold.Blocked("its Workload is deactivated; set spec.active to true"))
                    : missingPriorityClass.map(KueueController::noPriorityClass);
        }
    }

    /**
     * Like Jobs that come over time. Each runs all its pods at once, for the duration of its arrival.
     *
     * @param name what results call them
     */
    public record JobStream(Ref name, WorkloadSpec workloadSpec, ArrivalProcess arrivals) {}

    public KueueSpec {
        jobs = List.copyOf(jobs);
        streams = List.copyOf(streams);
        excludedPrefixes = List.copyOf(excludedPrefixes);
    }

    /** The Jobs that are there from the start, oldest first. Those that do not say their age are the newest. */
    List<ManagedJob> atStart() {
        return jobs.stream()
                .filter(job -> job.from() == 0)
                .map(ObjectVersions::first)
                .sorted(Comparator.comparing(job -> job.created().orElse(Instant.MAX)))
                .toList();
    }

    /** The one among a scenario's specs, or {@link #NONE}. */
    public static KueueSpec in(ControllerSpecs specs) {
        return specs.find(KueueSpec.class).orElse(NONE);
    }

    @Override
    public ControllerSpec withoutWorkloads(Set<Ref> workloads) {
        return new KueueSpec(
                setup,
                ObjectVersions.without(jobs, ManagedJob::job, workloads),
                streams.stream()
                        .filter(stream -> !workloads.contains(stream.name()))
                        .toList(),
                podsReadySeconds,
                excludedPrefixes);
    }
}
