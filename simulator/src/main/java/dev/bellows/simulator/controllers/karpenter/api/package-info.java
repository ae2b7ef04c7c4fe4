/**
 * Karpenter's objects and the machines that it can launch, as values. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.api;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
