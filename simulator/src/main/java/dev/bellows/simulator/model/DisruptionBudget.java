package dev.bellows.simulator.model;

import dev.bellows.simulator.Internal;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A PodDisruptionBudget.
 *
 * @param disruptionsAllowed from its {@code status}; where absent, it is worked out from the pods that it selects
 * @param alwaysAllowsUnhealthy {@code unhealthyPodEvictionPolicy: AlwaysAllow}
 */
public record DisruptionBudget(
        String namespace,
        String name,
        LabelSelector selector,
        Optional<Amount> minAvailable,
        Optional<Amount> maxUnavailable,
        OptionalInt disruptionsAllowed,
        boolean alwaysAllowsUnhealthy) {

    /** A number of pods, or a percentage of those expected. */
    public record Amount(int value, boolean percent) {
        public Amount {
            if (value < 0 || (percent && value > 100)) {
                throw new IllegalArgumentException(
                        "need a number from 0 or a percentage from 0% to 100%, got " + value + (percent ? "%" : ""));
            }
        }

        /** As a manifest has it, such as {@code 2} or {@code 10%}. */
        @Internal
        public String asWritten() {
            return value + (percent ? "%" : "");
        }

        /** Percentages round up, for both limits. */
        public int of(int expectedPods) {
            return percent ? (int) ((value * (long) expectedPods + 99) / 100) : value;
        }
    }

    public DisruptionBudget {
        if (minAvailable.isPresent() && maxUnavailable.isPresent()) {
            throw new IllegalArgumentException("minAvailable and maxUnavailable cannot both be set");
        }
    }

    /** With the default policy for unhealthy pods. */
    public DisruptionBudget(
            String namespace,
            String name,
            LabelSelector selector,
            Optional<Amount> minAvailable,
            Optional<Amount> maxUnavailable,
            OptionalInt disruptionsAllowed) {
        this(namespace, name, selector, minAvailable, maxUnavailable, disruptionsAllowed, false);
    }

    /** How many of the healthy pods may be evicted now, as the disruption controller has it. */
    public int allowance(int expectedPods, int healthyPods) {
        if (expectedPods == 0 || (minAvailable.isEmpty() && maxUnavailable.isEmpty())) {
            return 0;
        }
        int wanted = minAvailable.isPresent()
                ? minAvailable.get().of(expectedPods)
                : Math.max(0, expectedPods - maxUnavailable.orElseThrow().of(expectedPods));
        return Math.max(0, healthyPods - wanted);
    }
}
