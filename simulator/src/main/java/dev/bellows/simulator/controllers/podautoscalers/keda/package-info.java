/**
 * KEDA's objects and its decisions, without pods or a clock. Start with {@link
 * dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy}; docs/reference/keda.md states the rules.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
