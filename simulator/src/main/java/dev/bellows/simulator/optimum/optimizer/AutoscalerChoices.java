package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the user can change about the autoscaler.
 *
 * @param expanders those that may take the place of today's chain
 * @param scaleDown which of its scale-down flags can be set
 */
public record AutoscalerChoices(List<String> expanders, Predicate<Flag<?>> scaleDown) {}
