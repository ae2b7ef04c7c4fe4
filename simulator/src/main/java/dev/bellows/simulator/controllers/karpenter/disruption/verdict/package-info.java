/**
 * Why Karpenter leaves a node where it is, as values. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode}.
 */
@NullMarked
package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import org.jspecify.annotations.NullMarked;
