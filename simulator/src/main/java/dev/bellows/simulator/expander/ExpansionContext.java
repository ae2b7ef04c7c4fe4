package dev.bellows.simulator.expander;

import java.util.OptionalInt;

/**
 * What an expander may know of the cluster beyond the options.
 *
 * @param registeredNodes without upcoming ones; absent where the size of the cluster is not known
 */
public record ExpansionContext(OptionalInt registeredNodes) {
    public static ExpansionContext ofSize(int registeredNodes) {
        return new ExpansionContext(OptionalInt.of(registeredNodes));
    }
}
