/**
 * The simulator: a cluster as plain values in, the autoscaler's decisions as plain values out. It knows nothing of
 * files, clouds or terminals. Start with {@code model} for the inputs and {@code plan} for the answers.
 */
@NullMarked
package dev.bellows.simulator;

import org.jspecify.annotations.NullMarked;
