/** Reads the cluster-proportional-autoscaler from its Deployment and its ConfigMap. Start with {@link dev.bellows.scenarios.controllers.proportional.ProportionalInput}. */
@Internal
@NullMarked
package dev.bellows.scenarios.controllers.proportional;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
