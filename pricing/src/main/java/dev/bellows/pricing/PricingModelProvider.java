package dev.bellows.pricing;

/**
 * Offers a pricing model by name. List the class, which needs a public constructor without parameters, in {@code
 * META-INF/services/dev.bellows.pricing.PricingModelProvider}.
 */
public interface PricingModelProvider {
    /** What a scenario gives as {@code pricing.cloud}. */
    String name();

    /**
     * Sets the model up for one scenario.
     *
     * @throws PricingException if the settings lack something that the model needs
     */
    PricingModel create(PricingSettings settings);
}
