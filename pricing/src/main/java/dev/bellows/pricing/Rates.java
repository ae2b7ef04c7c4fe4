package dev.bellows.pricing;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Optional;
import java.util.OptionalDouble;

/** The built-in model: pods at the scenario's own rates, and no opinion on nodes. */
record Rates(Optional<PodRates> rates) implements PricingModel {
    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        return OptionalDouble.empty();
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        return rates.isPresent() ? OptionalDouble.of(rates.get().price(requests)) : OptionalDouble.empty();
    }
}
