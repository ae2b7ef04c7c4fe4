/** Reads ResourceQuotas. Start with {@link dev.bellows.scenarios.controllers.resourcequota.ResourceQuotaInput}. */
@Internal
@NullMarked
package dev.bellows.scenarios.controllers.resourcequota;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
