/** Shows the chosen rows of a catalogue. Start at {@link dev.bellows.cli.catalog.Listing}. */
@Internal
@NullMarked
package dev.bellows.cli.catalog;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
