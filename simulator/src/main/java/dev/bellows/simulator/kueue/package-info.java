/**
 * Kueue's quota arithmetic, flavor choice, scheduling cycle and preemption, with no notion of time or pods. Start with
 * {@link dev.bellows.simulator.kueue.Admitter}; {@link dev.bellows.simulator.kueue.QueueSetup} is its input.
 */
@Internal
@NullMarked
package dev.bellows.simulator.kueue;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
