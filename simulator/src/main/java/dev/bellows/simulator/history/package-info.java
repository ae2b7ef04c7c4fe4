/**
 * What came of a simulation, as values. Start with {@link dev.bellows.simulator.history.Simulation}. Read these records;
 * only the simulator makes them, and later releases add components. Times are seconds from the start.
 */
@NullMarked
package dev.bellows.simulator.history;

import org.jspecify.annotations.NullMarked;
