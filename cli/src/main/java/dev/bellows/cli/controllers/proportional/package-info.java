/** What the commands show of the cluster-proportional-autoscaler. */
@Internal
@NullMarked
package dev.bellows.cli.controllers.proportional;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
