package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.Optional;

/**
 * One metric that stands for all of a ScaledObject's triggers.
 *
 * @param formula absent if it cannot be evaluated, so that the metric fails
 * @param composite the target and activation value that hold for its result
 */
public record ScalingModifiers(Optional<Formula> formula, Trigger composite) {
    /** KEDA's name for the result. */
    public static final String METRIC = "composite-metric";
}
