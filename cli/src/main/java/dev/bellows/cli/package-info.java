/**
 * The {@code bellows} command: options, gates and exit codes. Start at {@link dev.bellows.cli.Main}. A command loads a
 * scenario, asks it a question and hands the result to a view; nothing here decides anything about a cluster.
 */
@Internal
@NullMarked
package dev.bellows.cli;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
