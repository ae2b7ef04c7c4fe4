package dev.bellows.simulator.optimum.savings;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;

/** The parts of a scenario that a fix can change. */
public record FixableInput(Cluster cluster, AutoscalerSettings settings, ControllerSpecs specs) {}
