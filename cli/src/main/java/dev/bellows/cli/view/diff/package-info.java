/** Shows what a change costs. Start with {@code DiffText}; {@code DiffWords} and {@code DiffTables} are its parts. */
@Internal
@NullMarked
package dev.bellows.cli.view.diff;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
