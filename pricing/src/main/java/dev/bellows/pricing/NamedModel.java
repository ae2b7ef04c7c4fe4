package dev.bellows.pricing;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A provider's model as a scenario uses it: stated pod rates win over its own, and its answers are checked. */
record NamedModel(String name, PricingModel model, Optional<PodRates> statedRates) implements PricingModel {
    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        return checked(model.nodePrice(node), "a node of ", node.capacity());
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        return statedRates.isPresent()
                ? OptionalDouble.of(statedRates.get().price(requests))
                : checked(model.podPrice(requests), "a pod of ", requests);
    }

    @Override
    public List<Path> files() {
        return List.copyOf(model.files());
    }

    private OptionalDouble checked(OptionalDouble price, String what, Resources size) {
        double amount = price.orElse(0);
        if (amount < 0 || !Double.isFinite(amount)) {
            throw new PricingException("the pricing model \"" + name + "\" priced " + what + size + " at " + amount
                    + "; a price is a number from 0");
        }
        return price;
    }
}
