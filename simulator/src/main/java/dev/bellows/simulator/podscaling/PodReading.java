package dev.bellows.simulator.podscaling;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One pod, as the API server and the metrics APIs show it.
 *
 * @param id tells it from the run's other pods
 * @param startedAt when it got its node; of no meaning while it is pending
 * @param readinessChangedAt when it last became ready or unready
 * @param usage absent if the metrics server has no sample of it
 * @param metrics its values of Pods metrics, in thousandths
 * @param podLevelRequests all that it requests, if it has requests of its own in {@code spec.resources}
 */
public record PodReading(
        long id,
        Phase phase,
        boolean ready,
        boolean deleting,
        long startedAt,
        long readinessChangedAt,
        List<Container> containers,
        Optional<Usage> usage,
        Map<String, Long> metrics,
        Optional<Resources> podLevelRequests) {
    /** A pod without pod-level requests. */
    public PodReading(
            long id,
            Phase phase,
            boolean ready,
            boolean deleting,
            long startedAt,
            long readinessChangedAt,
            List<Container> containers,
            Optional<Usage> usage,
            Map<String, Long> metrics) {
        this(id, phase, ready, deleting, startedAt, readinessChangedAt, containers, usage, metrics, Optional.empty());
    }

    /** The pod's {@code status.phase}. */
    public enum Phase {
        PENDING,
        RUNNING,
        SUCCEEDED,
        FAILED
    }

    /** What one container uses. */
    public record Use(long cpuMillis, long memoryBytes) {}

    /**
     * One sample.
     *
     * @param windowSeconds over which cpu is averaged, up to {@code atSeconds}
     * @param containers in the order of the pod's
     */
    public record Usage(long atSeconds, long windowSeconds, List<Use> containers) {}
}
