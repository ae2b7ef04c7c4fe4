/**
 * Runs Argo's Rollouts: their replicas, and their canary and blue-green updates. Start with {@link dev.bellows.simulator.controllers.rollouts.ArgoRollouts}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
