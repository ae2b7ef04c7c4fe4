package dev.bellows.simulator.controllers.rollouts;

import java.util.OptionalInt;

/**
 * One step of an update, with what the steps before it have set.
 *
 * @param weight the new pods' share of the traffic, out of the strategy's {@code maxWeight}
 * @param scaleWeight their share of the replicas, which only {@code setCanaryScale} makes differ
 * @param replicas their number, where it is stated outright
 * @param pauseSeconds how long the step lasts once they are ready, or {@link #UNTIL_PROMOTED}
 */
public record RolloutStep(int weight, int scaleWeight, OptionalInt replicas, long pauseSeconds) {
    public static final long UNTIL_PROMOTED = Long.MAX_VALUE;
}
