/**
 * Lays a history file over the other inputs, and holds a simulation against it. Start with {@link
 * dev.bellows.scenarios.loader.replay.Replay}. The loader depends on it, and it does not depend on the loader.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
