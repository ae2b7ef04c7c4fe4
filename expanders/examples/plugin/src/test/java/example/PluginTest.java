package example;

import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.testkit.ExpanderLaws;
import dev.bellows.expanders.testkit.PricingModelLaws;
import dev.bellows.pricing.PricingModelProvider;

class PluginTest implements ExpanderLaws, PricingModelLaws {
    @Override
    public ExpanderProvider expander() {
        return new SmallBlast();
    }

    @Override
    public PricingModelProvider pricingModel() {
        return new OwnRacks();
    }
}
