package dev.bellows.simulator.optimum.optimizer;

import java.util.List;

/**
 * What the user can change about the autoscaler.
 *
 * @param expanders those that may take the place of today's chain
 * @param scaleDown whether its scale-down flags can be set
 */
public record AutoscalerChoices(List<String> expanders, boolean scaleDown) {}
