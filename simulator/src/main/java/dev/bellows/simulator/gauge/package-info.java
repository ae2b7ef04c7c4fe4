/** Levels over time, cut into a run's steps. Start with {@link dev.bellows.simulator.gauge.Gauge}. */
@Internal
@NullMarked
package dev.bellows.simulator.gauge;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
