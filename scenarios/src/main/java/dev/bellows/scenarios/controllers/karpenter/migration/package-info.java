/**
 * Makes NodePools and node classes of today's node groups, for {@code bellows init --karpenter}. Start at {@link
 * dev.bellows.scenarios.controllers.karpenter.migration.NodePoolMigration}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
