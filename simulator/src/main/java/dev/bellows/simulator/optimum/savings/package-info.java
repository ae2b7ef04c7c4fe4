/**
 * Finds the fixes that free nodes, and proves each set by a run with it applied. Start with {@link
 * dev.bellows.simulator.optimum.savings.SavingsSearch}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.optimum.savings;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
