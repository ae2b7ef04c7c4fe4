package dev.bellows.simulator.podscaling;

import dev.bellows.simulator.model.Resources;

/**
 * The requests that are recommended for one container. A resource that is not listed is left as it is.
 *
 * @param lowerBound with {@code upperBound}, the range outside which a running pod is evicted to be resized
 * @param uncappedTarget before {@code minAllowed} and {@code maxAllowed}
 */
public record Sizing(
        String container, Resources lowerBound, Resources target, Resources upperBound, Resources uncappedTarget) {}
