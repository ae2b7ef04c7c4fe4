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

    private static final double SHARE_SLACK = 0.001;
    private static final double RELATIVE_SLACK = 0.05;

    /** What the values are. Later releases may add units. */
    public enum Unit {
        COUNT,
        SECONDS,
        /** From 0 to 1. */
        SHARE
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

    /** The most harm that counts as no worse than {@code least}: a share 0.1 points more, anything else 5% more. */
    public double tolerated(double least) {
        return least + (unit == Unit.SHARE ? SHARE_SLACK : RELATIVE_SLACK * least);
    }
}
