/** Karpenter 1.13, the second node autoscaler. Start with {@link dev.bellows.simulator.controllers.karpenter.Karpenter}. */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
