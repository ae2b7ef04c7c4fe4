/**
 * Turns the {@code expander} flag into the strategy that the simulator calls. Start at {@link
 * dev.bellows.expanders.ExpanderChain}; a plug-in implements {@link dev.bellows.expanders.ExpanderProvider}. Depends on
 * {@code pricing} and the simulator's {@code expander} port, and reads no files.
 */
@NullMarked
package dev.bellows.expanders;

import org.jspecify.annotations.NullMarked;
