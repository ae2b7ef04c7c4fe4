/**
 * What the autoscaler decided and why, as values: a round of scale-up, the reason that a pod does not fit, a node's
 * verdict. Depends on {@code model} and {@code expander}. Read these records; only the simulator makes them, and later
 * releases add components, reasons and verdicts.
 */
@NullMarked
package dev.bellows.simulator.decision;

import org.jspecify.annotations.NullMarked;
