/**
 * One pass of Karpenter's scheduler, and the launch of what it asks for. Start with {@link
 * dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
