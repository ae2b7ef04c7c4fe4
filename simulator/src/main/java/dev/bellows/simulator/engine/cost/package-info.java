/**
 * Turns nodes into money, for plans, simulations and the optimiser alike. The prices that it is given have their
 * discounts taken off already. Start with {@link dev.bellows.simulator.engine.cost.HourlyBill} for a cluster at one
 * moment, and {@link dev.bellows.simulator.engine.cost.RunBill} for a run; they alone apply commitments.
 */
@Internal
@NullMarked
package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
