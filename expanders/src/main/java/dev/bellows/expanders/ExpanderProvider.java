package dev.bellows.expanders;

import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpanderException;
import java.util.List;

/**
 * Offers an expander by name. List the class, which needs a public constructor without parameters, in {@code
 * META-INF/services/dev.bellows.expanders.ExpanderProvider}.
 */
public interface ExpanderProvider {
    /** What the {@code expander} flag calls it. */
    String name();

    /**
     * Sets the expander up for one scenario.
     *
     * @throws ExpanderException if the settings lack something that the expander needs
     */
    Expander create(ExpanderSettings settings);

    /** The options that a Scenario may give it. Any other is refused. */
    default List<ExpanderOption<?>> options() {
        return List.of();
    }

    /** Whether the expander always leaves one option, so that a chain may name nothing after it. */
    default boolean endsChain() {
        return false;
    }
}
