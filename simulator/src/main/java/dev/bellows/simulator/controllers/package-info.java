/**
 * The workload controllers, each a small {@link dev.bellows.simulator.clock.Controller}. Start with {@link
 * dev.bellows.simulator.controllers.Workloads}, which makes one for each workload and hands them the events.
 */
@Internal
@NullMarked
package dev.bellows.simulator.controllers;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
