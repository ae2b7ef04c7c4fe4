/**
 * What a node and a pod cost. {@link dev.bellows.pricing.PricingModel} is the question, {@link
 * dev.bellows.pricing.PricingModelProvider} is how a plug-in offers an answer, and {@link
 * dev.bellows.pricing.PricingModels} finds one by name. Depends on the simulator's {@code model}.
 */
@NullMarked
package dev.bellows.pricing;

import org.jspecify.annotations.NullMarked;
