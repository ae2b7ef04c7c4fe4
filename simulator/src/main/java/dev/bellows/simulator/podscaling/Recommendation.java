package dev.bellows.simulator.podscaling;

import java.util.List;
import java.util.OptionalInt;

/**
 * A recommender's answer.
 *
 * @param replicas absent to leave them as they are
 * @param containers empty to keep the last sizes that it gave
 * @param reason in words, with its numbers
 */
public record Recommendation(OptionalInt replicas, List<Sizing> containers, String reason) {
    public Recommendation {
        containers = List.copyOf(containers);
    }
}
