package dev.bellows.pricing;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Prices per hour, all in one currency. A price is finite and not negative, and is absent where the model does not
 * know it. Answers must depend on the arguments alone, as they are asked for many times and from several threads.
 */
public interface PricingModel {
    /** The price of one such machine. Its labels give its instance type and zone, where the node group states them. */
    OptionalDouble nodePrice(NodeSpec node);

    /** What a pod with these effective requests is worth: the price of the perfectly fitting share of a machine. */
    OptionalDouble podPrice(Resources requests);

    /** The files that the model read. {@code bellows serve} sets it up anew when one of them changes. */
    default List<Path> files() {
        return List.of();
    }
}
