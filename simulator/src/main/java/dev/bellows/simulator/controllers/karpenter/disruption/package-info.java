/**
 * Karpenter's disruption controller, without a clock: which nodes go next and what replaces them, and why the others
 * stay. It reads Karpenter's state and asks the provisioner what-ifs, and changes neither. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.disruption.DisruptionLoop}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
