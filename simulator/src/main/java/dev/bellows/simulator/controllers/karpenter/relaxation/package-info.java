/** The ways to loosen a NodePool, which an optimisation tries one by one. */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.relaxation;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
