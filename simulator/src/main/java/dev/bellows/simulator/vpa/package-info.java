/**
 * The three parts of the VerticalPodAutoscaler, as rules without a cluster: {@link
 * dev.bellows.simulator.vpa.VerticalRecommender} turns usage into sizes, {@link dev.bellows.simulator.vpa.Resizing}
 * gives them to new pods, and {@link dev.bellows.simulator.vpa.Updater} picks the running pods that should get them.
 */
@Internal
@NullMarked
package dev.bellows.simulator.vpa;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
