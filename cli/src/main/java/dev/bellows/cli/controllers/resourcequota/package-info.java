/** Shows the pods that ResourceQuotas hold back. Start with {@link dev.bellows.cli.controllers.resourcequota.ResourceQuotaView}. */
@NullMarked
package dev.bellows.cli.controllers.resourcequota;

import org.jspecify.annotations.NullMarked;
