/** The cluster-proportional-autoscaler. Start with {@link dev.bellows.simulator.controllers.proportional.ProportionalAutoscalers}; {@code ControlMode} has its two formulas. */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.proportional;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
