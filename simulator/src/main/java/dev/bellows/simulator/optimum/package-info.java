/**
 * What a cluster should run instead, as values. Read these records; only the simulator makes them, and later releases add
 * components.
 */
@NullMarked
package dev.bellows.simulator.optimum;

import org.jspecify.annotations.NullMarked;
