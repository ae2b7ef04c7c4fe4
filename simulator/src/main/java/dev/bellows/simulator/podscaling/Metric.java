package dev.bellows.simulator.podscaling;

import java.util.Optional;

/**
 * One goal of an HPA or an MPA.
 *
 * @param name of the resource, or of the custom metric
 * @param container present for {@link Source#CONTAINER_RESOURCE}
 * @param target a percentage for {@link Target#UTILIZATION}, otherwise thousandths: millicores, or bytes times 1000
 */
public record Metric(Source source, String name, Optional<String> container, Target type, long target) {
    /** Where the value comes from. */
    public enum Source {
        RESOURCE,
        CONTAINER_RESOURCE,
        PODS,
        OBJECT,
        EXTERNAL
    }

    /** How the value is held against the target. */
    public enum Target {
        UTILIZATION,
        AVERAGE_VALUE,
        VALUE
    }

    /** A goal for the pods' use of a resource, as a percentage of their requests. */
    public static Metric utilization(String resource, long percent) {
        return new Metric(Source.RESOURCE, resource, Optional.empty(), Target.UTILIZATION, percent);
    }

    /** Whether it measures cpu or memory, rather than a named metric. */
    public boolean isResource() {
        return source == Source.RESOURCE || source == Source.CONTAINER_RESOURCE;
    }
}
