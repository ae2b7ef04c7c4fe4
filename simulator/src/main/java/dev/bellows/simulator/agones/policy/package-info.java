/**
 * What an Agones FleetAutoscaler decides, as a function of its Fleet's status and the time. It keeps no state, and
 * reaches a webhook only through a {@link dev.bellows.simulator.agones.policy.PolicyServer}. Start with {@link
 * dev.bellows.simulator.agones.policy.Sync}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.agones.policy;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
