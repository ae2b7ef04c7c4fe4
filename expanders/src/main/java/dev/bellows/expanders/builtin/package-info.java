/**
 * The expanders that come with Bellows, one class each. They are public only so that {@link java.util.ServiceLoader}
 * finds them as it finds a plug-in's. The autoscaler ties scores only when they are exactly equal, so each formula keeps
 * its order of operations.
 */
@Internal
@NullMarked
package dev.bellows.expanders.builtin;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
