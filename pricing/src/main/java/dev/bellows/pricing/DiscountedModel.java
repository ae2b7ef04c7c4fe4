package dev.bellows.pricing;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/** A model with a share taken off all its prices. */
record DiscountedModel(PricingModel model, double share) implements PricingModel {
    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        return reduced(model.nodePrice(node));
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        return reduced(model.podPrice(requests));
    }

    @Override
    public List<Path> files() {
        return model.files();
    }

    private OptionalDouble reduced(OptionalDouble price) {
        return price.isPresent() ? OptionalDouble.of(price.getAsDouble() * (1 - share)) : price;
    }
}
