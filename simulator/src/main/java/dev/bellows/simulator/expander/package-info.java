/**
 * The port through which a scale-up is chosen. The simulator offers options and knows no expander by name; the {@code
 * expanders} module and plug-ins implement {@link dev.bellows.simulator.expander.Expander}. Depends on {@code model}.
 */
@NullMarked
package dev.bellows.simulator.expander;

import org.jspecify.annotations.NullMarked;
