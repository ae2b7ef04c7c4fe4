package dev.bellows.simulator.history;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One of Kueue's ClusterQueues.
 *
 * @param forQuota each Job's time without quota, up to the end if it never got any
 * @param forNodes each admitted Job's time from its admissions until all its pods had a node
 * @param cost its Jobs' pods' shares of their nodes; absent if the total cost is
 * @param quotas in the order of its spec
 * @param evictions in order of time
 */
public record QueueHistory(
        String name,
        Optional<String> cohort,
        Jobs jobs,
        Wait forQuota,
        Wait forNodes,
        Preemptions preemptions,
        OptionalDouble cost,
        List<Quota> quotas,
        Course course,
        List<Eviction> evictions) {
    /**
     * What became of its Jobs. {@code submitted} is the sum of the others.
     *
     * @param admitted at the end
     * @param waiting at the end
     */
    public record Jobs(long submitted, long finished, long deleted, long admitted, long waiting) {}

    /** Over Jobs, in seconds; all 0 without any. */
    public record Wait(double mean, long p50, long p90, long p99, long max) {}

    /**
     * Evictions, and the work that they threw away.
     *
     * @param suffered by its own Jobs
     * @param caused by its own Jobs
     * @param timedOut evictions of Jobs whose pods were not ready in time
     * @param lostPodHours for which its evicted Jobs' unfinished pods had run
     */
    public record Preemptions(long suffered, long caused, long timedOut, double lostPodHours) {}

    /**
     * One resource of one flavor, in millicores for cpu and otherwise in whole units.
     *
     * @param nominal at the end
     * @param meanBorrowed use above nominal
     * @param meanLent its part of what others borrowed, which is divided among the lenders by what each had to spare
     */
    public record Quota(
            String flavor,
            String resource,
            long nominal,
            double meanUsed,
            long peakUsed,
            double meanBorrowed,
            double meanLent,
            Curve used,
            Curve borrowed,
            Curve lent) {}

    /** Numbers of Jobs over time. */
    public record Course(Curve waitingForQuota, Curve waitingForNodes, Curve running) {}

    /**
     * A Job that lost its quota.
     *
     * @param by the Job that preempted it, if one did
     * @param reason Kueue's word, such as {@code InCohortReclamation} or {@code PodsReadyTimeout}
     */
    public record Eviction(long atSeconds, String job, Optional<String> by, String reason, double lostPodHours) {}

    public QueueHistory {
        quotas = List.copyOf(quotas);
        evictions = List.copyOf(evictions);
    }
}
