package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.OptionalDouble;

/** The {@code fallback} of a ScaledObject: the replicas that a failing trigger asks for. */
public record Fallback(int replicas, Mode mode) {
    /** The values of {@code fallback.behavior}. */
    public enum Mode {
        STATIC,
        CURRENT_REPLICAS,
        CURRENT_REPLICAS_IF_HIGHER,
        CURRENT_REPLICAS_IF_LOWER,
        /** The formula gets {@code nil} for the trigger, and the replicas hold only if it has no result. */
        SCALING_MODIFIERS
    }

    /** The value that makes the HPA ask for the replicas, as KEDA's {@code doFallback} works it out. */
    OptionalDouble valueFor(Trigger goal, int current, int ready) {
        int wanted = switch (mode) {
            case STATIC, SCALING_MODIFIERS -> replicas;
            case CURRENT_REPLICAS -> current;
            case CURRENT_REPLICAS_IF_HIGHER -> Math.max(current, replicas);
            case CURRENT_REPLICAS_IF_LOWER -> Math.min(current, replicas);
        };
        if (goal.average() || mode == Mode.SCALING_MODIFIERS) {
            return OptionalDouble.of(goal.target() * wanted);
        }
        return ready == 0 ? OptionalDouble.empty() : OptionalDouble.of(goal.target() * wanted / ready);
    }
}
