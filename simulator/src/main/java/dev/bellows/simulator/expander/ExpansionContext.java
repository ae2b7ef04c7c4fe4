package dev.bellows.simulator.expander;

import dev.bellows.simulator.model.Resources;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What an expander may know of the cluster beyond the options. Each part is absent where the caller cannot know it.
 *
 * @param registeredNodes without upcoming ones
 * @param totalRequests of all the pods that the autoscaler sees, running or pending, with their number as {@code pods}.
 *     It sees the DaemonSet pods of registered and upcoming nodes, and no expendable pods
 */
public record ExpansionContext(OptionalInt registeredNodes, Optional<Resources> totalRequests) {
    /** A cluster whose requests are not known. */
    public ExpansionContext(OptionalInt registeredNodes) {
        this(registeredNodes, Optional.empty());
    }

    public static ExpansionContext ofSize(int registeredNodes) {
        return new ExpansionContext(OptionalInt.of(registeredNodes));
    }

    public ExpansionContext withTotalRequests(Resources value) {
        return new ExpansionContext(registeredNodes, Optional.of(value));
    }
}
