/** Refuses the pods that a ResourceQuota has no room for. Start with {@link dev.bellows.simulator.controllers.resourcequota.ResourceQuotas}; {@code QuotaLedger} decides, for plans and simulations alike. */
@Internal
@NullMarked
package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
