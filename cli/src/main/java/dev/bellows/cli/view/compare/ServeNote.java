package dev.bellows.cli.view.compare;

import dev.bellows.simulator.expander.BuiltInExpander;
import java.util.List;
import java.util.Optional;

/** Whether a real autoscaler can run a chain of expanders by itself. */
final class ServeNote {
    private ServeNote() {}

    /** A sentence, if it cannot. */
    static Optional<String> of(List<String> chain) {
        return chain.stream()
                .filter(name -> BuiltInExpander.named(name)
                        .map(known -> known == BuiltInExpander.CHEAPEST || known == BuiltInExpander.LEAST_COST)
                        .orElse(true))
                .findFirst()
                .map(name -> "It needs bellows serve, as the Cluster Autoscaler has no expander " + name + ".")
                .or(
                        () -> Optional.of(BuiltInExpander.PRICE.flagValue())
                                .filter(chain::contains)
                                .map(
                                        name ->
                                                "On AWS and Azure it needs bellows serve, as the Cluster Autoscaler has no prices there."));
    }
}
