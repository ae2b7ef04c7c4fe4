/**
 * Reads Karpenter's objects, its settings and its machines. Start with {@link
 * dev.bellows.scenarios.controllers.karpenter.KarpenterInput}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
