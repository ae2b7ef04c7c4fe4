package dev.bellows.simulator.expander;

import java.util.OptionalInt;

/**
 * A node group's present size and its limits. Each is absent where the caller cannot know it.
 *
 * @param target its nodes before this scale-up, with those that are on their way
 */
public record GroupSize(OptionalInt target, OptionalInt min, OptionalInt max) {
    public static final GroupSize UNKNOWN =
            new GroupSize(OptionalInt.empty(), OptionalInt.empty(), OptionalInt.empty());

    public static GroupSize of(int target, int min, int max) {
        return new GroupSize(OptionalInt.of(target), OptionalInt.of(min), OptionalInt.of(max));
    }
}
