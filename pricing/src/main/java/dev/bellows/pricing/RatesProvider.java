package dev.bellows.pricing;

import dev.bellows.simulator.Internal;

/** Offers the model {@code rates}. It is public only for {@link java.util.ServiceLoader}. */
@Internal
public final class RatesProvider implements PricingModelProvider {
    @Override
    public String name() {
        return PricingModels.RATES;
    }

    @Override
    public PricingModel create(PricingSettings settings) {
        return new Rates(settings.podRates());
    }
}
