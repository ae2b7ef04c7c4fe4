/**
 * What is asked of workloads over time, as immutable values. Start with {@link dev.bellows.simulator.demand.Demand}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.demand;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
