/**
 * What Agones decides of a Fleet, as functions of its servers: which to make and remove ({@link
 * dev.bellows.simulator.agones.Reconciliation}) and how a new template replaces the old ({@link
 * dev.bellows.simulator.agones.Rollout}). It knows no clock and no cluster. Start with {@link
 * dev.bellows.simulator.agones.Fleet}.
 */
@Internal
@NullMarked
package dev.bellows.simulator.agones;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
