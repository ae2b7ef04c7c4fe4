/** Reads the objects of declared kinds as workloads. Start at {@code OperatorObjects}. */
@Internal
@NullMarked
package dev.bellows.scenarios.loader.operators;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
