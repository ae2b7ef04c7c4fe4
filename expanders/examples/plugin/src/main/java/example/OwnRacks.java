package example;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.OptionalDouble;

/** A data centre that charges by the core, and a flat fee for each machine. */
public class OwnRacks implements PricingModelProvider {
    @Override
    public String name() {
        return "own-racks";
    }

    @Override
    public PricingModel create(PricingSettings settings) {
        return new PricingModel() {
            @Override
            public OptionalDouble nodePrice(NodeSpec node) {
                return OptionalDouble.of(0.05 + 0.02 * node.capacity().cpuMillis() / 1000);
            }

            @Override
            public OptionalDouble podPrice(Resources requests) {
                return OptionalDouble.of(0.02 * requests.cpuMillis() / 1000);
            }
        };
    }
}
