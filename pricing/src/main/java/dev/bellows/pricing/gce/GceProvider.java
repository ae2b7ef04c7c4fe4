package dev.bellows.pricing.gce;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingSettings;

/** Offers the model {@code gce}. */
public final class GceProvider implements PricingModelProvider {
    public static final String NAME = "gce";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public PricingModel create(PricingSettings settings) {
        return new GceModel(settings.options());
    }
}
