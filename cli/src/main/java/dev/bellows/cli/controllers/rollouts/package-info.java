/**
 * How Argo's Rollouts are shown. Start at {@link dev.bellows.cli.controllers.rollouts.RolloutsView}.
 */
@Internal
@NullMarked
package dev.bellows.cli.controllers.rollouts;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
