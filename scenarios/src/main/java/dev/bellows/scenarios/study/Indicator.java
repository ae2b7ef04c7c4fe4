package dev.bellows.scenarios.study;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.Harms;
import dev.bellows.simulator.run.RunFigures;
import java.util.Optional;

/**
 * A figure that only some simulations have, because it comes from their {@link Activity}. The controllers define
 * and measure them; the constants here are handles for {@link Summary#indicator}.
 *
 * @param name its field in JSON, such as {@code unservedShare}
 * @param label as a table's header has it
 * @param subject what it is of, such as one queue; absent if it is of the whole cluster
 * @param harm whether a {@link Comparison} weighs cost against it; less is then better
 */
public record Indicator(String name, String label, Unit unit, Optional<String> subject, boolean harm) {
    /** The pods that are left without a node for good. Like the next, it is only among a setting's {@link Harm}s. */
    public static final Indicator STUCK_PODS = of(Harms.STUCK_PODS);

    /** For a node, after the first start, in the workloads that have no measure of how they serve. */
    public static final Indicator POD_WAIT = of(Harms.POD_WAIT);

    /** The requests that went unserved, over all requests. */
    public static final Indicator UNSERVED_SHARE = named("unservedShare");

    public static final Indicator UNSERVED_REQUESTS = named("unservedRequests");

    /** Of the workload that was saturated longest. */
    public static final Indicator SATURATED = named("saturatedSeconds");

    /** Summed over the workloads that have a demand or a pod autoscaler. */
    public static final Indicator MEAN_REPLICAS = named("meanReplicas");

    public static final Indicator OOM_KILLS = named("oomKills");

    /** With the three that follow, of the demand's queue that did worst by that measure. */
    public static final Indicator ANSWER_MEAN = named("answerMeanSeconds");

    public static final Indicator ANSWER_P99 = named("answerP99Seconds");
    public static final Indicator ANSWER_MAX = named("answerMaxSeconds");
    public static final Indicator PEAK_BACKLOG = named("peakBacklog");

    /** At the end, in all the demands' queues. */
    public static final Indicator UNANSWERED_MESSAGES = named("unansweredMessages");

    /** With the three that follow, of the Knative service that was slowest by that measure. */
    public static final Indicator LATENCY_P50 = named("latencyP50Seconds");

    public static final Indicator LATENCY_P90 = named("latencyP90Seconds");
    public static final Indicator LATENCY_P99 = named("latencyP99Seconds");
    public static final Indicator LATENCY_MAX = named("latencyMaxSeconds");

    /** The Knative services' requests that got an error, over all their requests. */
    public static final Indicator FAILED_SHARE = named("failedShare");

    public static final Indicator FAILED_REQUESTS = named("failedRequests");
    public static final Indicator COLD_STARTS = named("coldStarts");
    public static final Indicator POD_HOURS = named("podHours");

    /** The Knative pods' shares of their nodes, which shows a difference too small to change the number of nodes. */
    public static final Indicator POD_COST = named("podCost");

    /** The matches that found no game server, over all matches. */
    public static final Indicator REFUSED_SHARE = named("refusedShare");

    public static final Indicator REFUSED_MATCHES = named("refusedMatches");

    /** Of the fleet whose buffer was empty longest. */
    public static final Indicator EMPTY_BUFFER = named("emptyBufferSeconds");

    public static final Indicator IDLE_SERVER_HOURS = named("idleServerHours");

    /** As {@link #POD_COST}, of the game servers. */
    public static final Indicator SERVER_COST = named("serverCost");

    /** For quota and for nodes together: the mean of the queues' {@link #QUEUE_WAIT}, weighted by their Jobs. */
    public static final Indicator JOB_WAIT = named("jobWaitSeconds");

    /** At the end, in all queues. */
    public static final Indicator WAITING_JOBS = named("waitingJobs");

    /** The sum of {@link #QUOTA_WAIT} and {@link #NODE_WAIT}. This and the rest are {@linkplain #about of} one queue. */
    public static final Indicator QUEUE_WAIT = named("waitSeconds");

    public static final Indicator QUOTA_WAIT = named("quotaWaitSeconds");
    public static final Indicator QUOTA_WAIT_P90 = named("quotaWaitP90Seconds");
    public static final Indicator NODE_WAIT = named("nodeWaitSeconds");

    /** Those that the queue's Jobs suffered. With the two that follow, also summed for the whole cluster. */
    public static final Indicator PREEMPTIONS = named("preemptions");

    public static final Indicator LOST_POD_HOURS = named("lostPodHours");
    public static final Indicator FINISHED_JOBS = named("finishedJobs");

    /** By all of Karpenter's NodePools. */
    public static final Indicator NODES_LAUNCHED = named("nodesLaunched");

    /** How long one of their nodes was there during the run, on average. */
    public static final Indicator NODE_LIFETIME = named("nodeLifetimeSeconds");

    /** The pods {@linkplain #about of} one workload that Karpenter evicted. */
    public static final Indicator WORKLOAD_EVICTIONS = named("workloadEvictions");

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

    /** A controller's figure as the library shows it. */
    @Internal
    public static Indicator of(Figure figure) {
        return new Indicator(
                figure.name(), figure.label(), Unit.valueOf(figure.unit().name()), figure.objectName(), figure.harm());
    }

    private static Indicator named(String name) {
        return of(RunFigures.named(name).orElseThrow());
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
     * more, a wait 5% (25% for pods) or 15 seconds more, no more stuck pods, and anything else 5% more.
     */
    public double tolerated(double least) {
        return Harms.tolerated(figure(), least);
    }

    /** By how many margins a value is past what is tolerated. */
    double excess(double value, double least) {
        return Harms.excess(figure(), value, least);
    }

    private Figure figure() {
        return Figure.of(name, label, Figure.Unit.valueOf(unit.name()));
    }

    /**
     * The harm that a {@link Comparison} judges before this one. A request that fails has no latency, so a setting
     * could otherwise win by refusing the slow ones.
     */
    public Optional<Indicator> outrankedBy() {
        return RunFigures.named(name)
                .filter(figure -> equals(of(figure)))
                .flatMap(Figure::outrankedBy)
                .map(Indicator::of);
    }
}
