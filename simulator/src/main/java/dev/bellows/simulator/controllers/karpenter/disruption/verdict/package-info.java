/**
 * Why Karpenter leaves a node where it is, as values. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
