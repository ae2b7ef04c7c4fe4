/**
 * Writes the {@code Scenario} that a running cluster implies, as commented YAML text. {@code plan} reads that text as it
 * would a user's and {@code init} prints it, so the two cannot disagree. Start at
 * {@link dev.bellows.scenarios.inference.Inference}. Depends on {@code sources}, {@code document}, {@code format} and
 * {@code kubernetes}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.inference;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
