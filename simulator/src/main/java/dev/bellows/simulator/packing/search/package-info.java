/**
 * Bin packing in several dimensions with bins of many kinds and prices, as plain numbers. Start with {@link
 * dev.bellows.simulator.packing.search.Search}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.packing.search;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
