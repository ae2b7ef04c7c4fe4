/** Puts the parts of a run together and turns the clock: see {@link dev.bellows.simulator.simulation.Simulator}. */
@Internal
@NullMarked
package dev.bellows.simulator.simulation;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
