package dev.bellows.simulator.podscaling;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** An HPA's {@code behavior}, after the API server's defaulting. */
public record Behavior(Rules scaleUp, Rules scaleDown) {
    /** Which of several policies counts. */
    public enum Select {
        MAX,
        MIN,
        DISABLED
    }

    /** At most so many pods, or so many percent, in each period. */
    public record Policy(boolean percent, int value, int periodSeconds) {}

    /**
     * The rules of one direction.
     *
     * @param windowSeconds absent where the controller's flag decides
     * @param tolerance likewise
     */
    public record Rules(OptionalInt windowSeconds, Select select, List<Policy> policies, OptionalDouble tolerance) {
        public Rules {
            policies = List.copyOf(policies);
        }
    }
}
