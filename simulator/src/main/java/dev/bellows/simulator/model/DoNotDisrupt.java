package dev.bellows.simulator.model;

import java.time.Duration;
import java.util.Optional;

/**
 * A pod's {@code karpenter.sh/do-not-disrupt} annotation.
 *
 * @param duration for how long after the pod's start it holds; absent for {@code "true"}
 */
public record DoNotDisrupt(Optional<Duration> duration) {
    public static final DoNotDisrupt ALWAYS = new DoNotDisrupt(Optional.empty());

    /** Whether it holds so long after the start. A pod whose start is not known stays protected. */
    public boolean isActive(Optional<Duration> sinceStart) {
        return duration.isEmpty() || sinceStart.isEmpty() || sinceStart.get().compareTo(duration.get()) < 0;
    }
}
