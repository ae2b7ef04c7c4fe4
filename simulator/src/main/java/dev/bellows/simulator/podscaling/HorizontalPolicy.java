package dev.bellows.simulator.podscaling;

import java.util.List;
import java.util.Optional;

/**
 * The goals and bounds by which replicas are chosen.
 *
 * @param behavior an absent one is not the same as a default one
 */
public record HorizontalPolicy(int minReplicas, int maxReplicas, List<Metric> metrics, Optional<Behavior> behavior) {
    public HorizontalPolicy {
        metrics = List.copyOf(metrics);
        if (minReplicas < 1 || maxReplicas < minReplicas) {
            throw new IllegalArgumentException(
                    "need 1 <= minReplicas <= maxReplicas, got " + minReplicas + ".." + maxReplicas);
        }
    }
}
