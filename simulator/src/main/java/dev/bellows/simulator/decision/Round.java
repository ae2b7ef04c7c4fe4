package dev.bellows.simulator.decision;

import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.model.CappedHours;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One scale-up: the options, how the expanders narrowed them, and what was asked for.
 *
 * @param pendingPods the pods that had no place on the existing and upcoming nodes
 * @param options in the order of the node groups
 * @param passedOver for each group that was no option, why: its own limit, or the first pending pod's misfit
 * @param steps one per expander of the chain
 * @param tied what the chain left; the seed picked {@code chosen} from these
 * @param scaleUp nodes added per group; it differs from the chosen option after a limit or balancing
 * @param cutBy the flag of the cluster limit that cut the chosen option's node count, if one did
 */
public record Round(
        int pendingPods,
        List<Option> options,
        Map<String, Misfit> passedOver,
        List<Selection.Step> steps,
        List<String> tied,
        String chosen,
        Map<String, Integer> scaleUp,
        Optional<String> cutBy) {

    /**
     * One group's estimate.
     *
     * @param hourlyCost of all its nodes
     * @param monthlyCost a month of that, within their monthly cap
     * @param scores by expander, in the chain's order
     */
    public record Option(
            String nodeGroup,
            int nodeCount,
            int podCount,
            OptionalDouble hourlyCost,
            OptionalDouble monthlyCost,
            Map<String, Score> scores) {
        public Option {
            scores = Collections.unmodifiableMap(new LinkedHashMap<>(scores));
        }

        /** An option with the scores that a chain gave it. */
        public static Option of(ScaleUpOption option, Selection selection) {
            return of(option, selection, CappedHours.NONE);
        }

        /** The same on a cloud that caps what a machine is billed in a month. */
        public static Option of(ScaleUpOption option, Selection selection, CappedHours caps) {
            Map<String, Score> scores = new LinkedHashMap<>();
            for (Selection.Step step : selection.steps()) {
                Score score = step.scores().get(option.name());
                if (score != null) {
                    scores.put(step.expander(), score);
                }
            }
            OptionalDouble price = option.group().hourlyPrice();
            OptionalDouble cost =
                    price.isPresent() ? OptionalDouble.of(price.getAsDouble() * option.nodeCount()) : price;
            return new Option(
                    option.name(),
                    option.nodeCount(),
                    option.podCount(),
                    cost,
                    cost.stream()
                            .map(hourly -> hourly * caps.of(option.group()))
                            .findFirst(),
                    scores);
        }
    }

    public Round {
        options = List.copyOf(options);
        passedOver = Collections.unmodifiableMap(new LinkedHashMap<>(passedOver));
        steps = List.copyOf(steps);
        tied = List.copyOf(tied);
        scaleUp = Collections.unmodifiableMap(new LinkedHashMap<>(scaleUp));
    }
}
