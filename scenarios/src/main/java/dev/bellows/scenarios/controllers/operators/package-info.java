/** Reads the objects of declared kinds as workloads. Start at {@code OperatorObjects}. */
@NullMarked
package dev.bellows.scenarios.controllers.operators;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
