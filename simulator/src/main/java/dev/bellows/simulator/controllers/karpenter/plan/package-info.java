/** Karpenter's answer with the clock stopped, and where it comes to rest. Start with {@link dev.bellows.simulator.controllers.karpenter.plan.KarpenterPlanner}. */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
