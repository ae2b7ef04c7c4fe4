/**
 * Karpenter's set algebra over label values. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.requirements.Requirements}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.requirements;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
