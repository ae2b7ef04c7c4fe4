/** Says when a client asks a server again. */
@Internal
@NullMarked
package dev.bellows.scenarios.remote.retry;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
