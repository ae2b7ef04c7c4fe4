/** Shows the pods that ResourceQuotas hold back. Start with {@link dev.bellows.cli.controllers.resourcequota.ResourceQuotaView}. */
@Internal
@NullMarked
package dev.bellows.cli.controllers.resourcequota;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
