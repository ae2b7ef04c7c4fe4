package dev.bellows.simulator.expander;

import java.util.List;

/** Narrows the ways to grow the cluster to the best ones. */
@FunctionalInterface
public interface Expander {
    /**
     * Keeps the options tied for best, in their given order, and scores every option that it can.
     *
     * <p>{@code options} is never empty and holds one option per node group. The answer must depend on the arguments
     * alone, as the method is called more than once per decision and from several threads. Keeping none means that
     * nothing grows.
     *
     * @throws ExpanderException if the input lacks something that the expander needs
     */
    Shortlist narrow(List<ScaleUpOption> options, ExpansionContext context);
}
