package dev.bellows.scenarios.study;

import java.util.Optional;

/**
 * A figure that only some simulations have, because it comes from their {@link Activity}.
 *
 * @param name its field in JSON, such as {@code unservedShare}
 * @param label as a table's header has it
 * @param subject what it is of, such as one queue; absent if it is of the whole cluster
 * @param harm whether a {@link Comparison} weighs cost against it; less is then better
 */
public record Indicator(String name, String label, Unit unit, Optional<String> subject, boolean harm) {
    /** The requests that went unserved, over all requests. */
    public static final Indicator UNSERVED_SHARE =
            of("unservedShare", "Unserved demand", Unit.SHARE).asHarm();

    public static final Indicator UNSERVED_REQUESTS = of("unservedRequests", "Unserved requests", Unit.COUNT);

    /** Of the workload that was saturated longest. */
    public static final Indicator SATURATED = of("saturatedSeconds", "Time saturated", Unit.SECONDS);

    /** Summed over the workloads that have a demand or a pod autoscaler. */
    public static final Indicator MEAN_REPLICAS = of("meanReplicas", "Mean replicas", Unit.COUNT);

    public static final Indicator OOM_KILLS = of("oomKills", "OOM kills", Unit.COUNT);

    /** With the three that follow, of the Knative service that was slowest by that measure. */
    public static final Indicator LATENCY_P50 = of("latencyP50Seconds", "p50 latency", Unit.LATENCY);

    public static final Indicator LATENCY_P90 = of("latencyP90Seconds", "p90 latency", Unit.LATENCY);
    public static final Indicator LATENCY_P99 =
            of("latencyP99Seconds", "p99 latency", Unit.LATENCY).asHarm();
    public static final Indicator LATENCY_MAX = of("latencyMaxSeconds", "Max latency", Unit.LATENCY);

    /** The Knative services' requests that got an error, over all their requests. */
    public static final Indicator FAILED_SHARE =
            of("failedShare", "Failure rate", Unit.SHARE).asHarm();

    public static final Indicator FAILED_REQUESTS = of("failedRequests", "Failed requests", Unit.COUNT);
    public static final Indicator COLD_STARTS = of("coldStarts", "Cold starts", Unit.COUNT);
    public static final Indicator POD_HOURS = of("podHours", "Pod-hours", Unit.COUNT);

    /** The Knative pods' shares of their nodes, which shows a difference too small to change the number of nodes. */
    public static final Indicator POD_COST = of("podCost", "Pods' cost", Unit.MONEY);

    /** The matches that found no game server, over all matches. */
    public static final Indicator REFUSED_SHARE =
            of("refusedShare", "Refusal rate", Unit.SHARE).asHarm();

    public static final Indicator REFUSED_MATCHES = of("refusedMatches", "Refused matches", Unit.COUNT);

    /** Of the fleet whose buffer was empty longest. */
    public static final Indicator EMPTY_BUFFER = of("emptyBufferSeconds", "Buffer empty", Unit.SECONDS);

    public static final Indicator IDLE_SERVER_HOURS = of("idleServerHours", "Idle server-hours", Unit.COUNT);

    /** As {@link #POD_COST}, of the game servers. */
    public static final Indicator SERVER_COST = of("serverCost", "Servers' cost", Unit.MONEY);

    /** For quota and for nodes together: the mean of the queues' {@link #QUEUE_WAIT}, weighted by their Jobs. */
    public static final Indicator JOB_WAIT =
            of("jobWaitSeconds", "Mean Job wait", Unit.SECONDS).asHarm();

    /** At the end, in all queues. */
    public static final Indicator WAITING_JOBS = of("waitingJobs", "Jobs left waiting", Unit.COUNT);

    /** The sum of {@link #QUOTA_WAIT} and {@link #NODE_WAIT}. This and the rest are {@linkplain #about of} one queue. */
    public static final Indicator QUEUE_WAIT = of("waitSeconds", "Mean wait", Unit.SECONDS);

    public static final Indicator QUOTA_WAIT = of("quotaWaitSeconds", "Quota wait", Unit.SECONDS);
    public static final Indicator QUOTA_WAIT_P90 = of("quotaWaitP90Seconds", "p90 quota wait", Unit.SECONDS);
    public static final Indicator NODE_WAIT = of("nodeWaitSeconds", "Node wait", Unit.SECONDS);

    /** Those that the queue's Jobs suffered. With the two that follow, also summed for the whole cluster. */
    public static final Indicator PREEMPTIONS = of("preemptions", "Preemptions", Unit.COUNT);

    public static final Indicator LOST_POD_HOURS = of("lostPodHours", "Lost pod-hours", Unit.COUNT);
    public static final Indicator FINISHED_JOBS = of("finishedJobs", "Jobs finished", Unit.COUNT);

    private static final double LATENCY_SLACK = 0.1;
    private static final double LEAST_LATENCY_SLACK = 0.001;
    private static final double SHARE_SLACK = 0.001;
    private static final double RELATIVE_SLACK = 0.05;

    /** What the values are. Later releases may add units. */
    public enum Unit {
        COUNT,
        SECONDS,
        /** From 0 to 1. */
        SHARE,
        /** Seconds, of which thousandths matter. */
        LATENCY,
        /** In the currency of the prices. */
        MONEY
    }

    /** Of the whole cluster, and no harm. */
    public static Indicator of(String name, String label, Unit unit) {
        return new Indicator(name, label, unit, Optional.empty(), false);
    }

    /** The same of one subject. */
    public Indicator about(String value) {
        return new Indicator(name, label, unit, Optional.of(value), harm);
    }

    /** The same as a measure of harm. */
    public Indicator asHarm() {
        return new Indicator(name, label, unit, subject, true);
    }

    /**
     * The most harm that counts as no worse than {@code least}: a share 0.1 points more, a latency 10% or a millisecond
     * more, anything else 5% more.
     */
    public double tolerated(double least) {
        return least
                + switch (unit) {
                    case SHARE -> SHARE_SLACK;
                    case LATENCY -> Math.max(LEAST_LATENCY_SLACK, LATENCY_SLACK * least);
                    case COUNT, SECONDS, MONEY -> RELATIVE_SLACK * least;
                };
    }

    /**
     * The harm that a {@link Comparison} judges before this one. A request that fails has no latency, so a setting
     * could otherwise win by refusing the slow ones.
     */
    public Optional<Indicator> outrankedBy() {
        return equals(LATENCY_P99) ? Optional.of(FAILED_SHARE) : Optional.empty();
    }
}
