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
     * One pod, or a Job of several.
     *
     * @param runTime from when it is ready; absent if it never finishes
     * @param queue the LocalQueue through which Kueue must first admit it
     * @param pods how many like pods come together, as one Job
     */
    public record Arrival(Duration at, PodShape shape, Optional<Duration> runTime, Optional<String> queue, int pods) {
        /** A single pod that no quota holds back. */
        public Arrival(Duration at, PodShape shape, Optional<Duration> runTime) {
            this(at, shape, runTime, Optional.empty(), 1);
        }
    }

    public Trace {
        arrivals = List.copyOf(arrivals);
    }
}
