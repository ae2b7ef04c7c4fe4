/**
 * Karpenter's view of the nodes and their pods. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.state;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
