/**
 * The controllers that make a simulation's demand, and what is asked of them, as immutable values. Start with {@link
 * dev.bellows.simulator.drivers.Drivers}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.drivers;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
