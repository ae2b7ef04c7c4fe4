package dev.bellows.simulator.timeline;

import dev.bellows.simulator.model.PodShape;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Pods that arrive by a record of the past. They behave as a Job's: one that is evicted starts again.
 *
 * @param name what results call them, as the Job of that name in each pod's namespace
 */
public record Trace(String name, List<Arrival> arrivals) {
    /**
     * One pod.
     *
     * @param runTime from when it is ready; absent if it never finishes
     */
    public record Arrival(Duration at, PodShape shape, Optional<Duration> runTime) {}

    public Trace {
        arrivals = List.copyOf(arrivals);
    }
}
