/**
 * The Knative Pod Autoscaler, from requests to replicas. {@link dev.bellows.simulator.knative.RequestStats} measures,
 * {@link dev.bellows.simulator.knative.Decider} decides, and {@link dev.bellows.simulator.knative.Reconciler} applies
 * the bounds and scales to zero; docs/knative.md states the rules. It depends on {@code model} and {@code settings}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.knative;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
