/**
 * Reads Argo's Rollouts, and refuses what their controller would. Start with {@link dev.bellows.scenarios.controllers.rollouts.RolloutObjects}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.controllers.rollouts;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
