/** The views of Karpenter. Start with {@link dev.bellows.cli.controllers.karpenter.KarpenterView}. */
@Internal
@NullMarked
package dev.bellows.cli.controllers.karpenter;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
