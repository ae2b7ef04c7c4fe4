package dev.bellows.simulator.expander;

import dev.bellows.simulator.Internal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one list of the expanders that come with Bellows. Plug-ins add others. */
public enum BuiltInExpander {
    LEAST_WASTE("least-waste"),
    PRICE("price"),
    LEAST_NODES("least-nodes"),
    MOST_PODS("most-pods"),
    CHEAPEST("cheapest"),
    LEAST_COST("least-cost"),
    PRIORITY("priority"),
    RANDOM("random");

    private final String flagValue;

    BuiltInExpander(String flagValue) {
        this.flagValue = flagValue;
    }

    /** Absent for a plug-in's name. */
    public static Optional<BuiltInExpander> named(String name) {
        return Stream.of(values())
                .filter(expander -> expander.flagValue.equals(name))
                .findFirst();
    }

    /** Whether one of the built-in expanders in a chain goes by prices. */
    public static boolean anyUsesPrices(List<String> chain) {
        return chain.contains(PRICE.flagValue)
                || chain.contains(CHEAPEST.flagValue)
                || chain.contains(LEAST_COST.flagValue);
    }

    /** The names of those that rank options with no table of the user's, in the order in which the optimiser tries them. */
    @Internal
    public static List<String> rankingNames() {
        return Stream.of(values())
                .filter(expander -> expander != PRIORITY && expander != RANDOM)
                .map(BuiltInExpander::flagValue)
                .toList();
    }

    /** What the {@code expander} flag calls it. */
    public String flagValue() {
        return flagValue;
    }
}
