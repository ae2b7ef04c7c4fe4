/**
 * Karpenter over time: the clocks around its provisioning passes and disruption loops, the lives of its NodeClaims, and
 * their churn. Start with {@code KarpenterRun}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
