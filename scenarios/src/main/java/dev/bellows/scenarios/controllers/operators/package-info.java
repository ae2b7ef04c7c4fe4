/** Reads the objects of declared kinds as workloads. Start at {@code OperatorObjects}. */
@NullMarked
package dev.bellows.scenarios.controllers.operators;

import org.jspecify.annotations.NullMarked;
