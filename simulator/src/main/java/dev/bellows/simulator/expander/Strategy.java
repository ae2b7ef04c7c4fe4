package dev.bellows.simulator.expander;

import java.util.List;

/** The whole of the {@code expander} flag, as the simulator calls it: a chain of expanders. */
@FunctionalInterface
public interface Strategy {
    /**
     * Narrows options, of which there is at least one, to those that the seed then picks from.
     *
     * @throws ExpanderException if an expander whose turn it is cannot decide
     */
    Selection select(List<ScaleUpOption> options, ExpansionContext context);
}
