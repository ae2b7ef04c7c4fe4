package dev.bellows.scenarios;

import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.expander.Strategy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One way in which the autoscaler's draws among tied options can fall.
 *
 * @param draw in words, as a clause
 * @param pick one of the tied options, or none to leave the draw to the seed
 */
record TieBreak(String draw, Function<List<ScaleUpOption>, Optional<ScaleUpOption>> pick) {
    /** An option without a price may be the dearest. */
    private static final Comparator<ScaleUpOption> BY_COST_PER_POD = Comparator.comparingDouble(option ->
            option.group().hourlyPrice().orElse(Double.POSITIVE_INFINITY) * option.nodeCount() / option.podCount());

    /** With many ties that are drawn apart, no seed comes near these two. */
    static final TieBreak DEAREST = new TieBreak(
            "every tie goes to the dearest option", tied -> tied.stream().max(BY_COST_PER_POD));

    static final TieBreak CHEAPEST = new TieBreak(
            "every tie goes to the cheapest option", tied -> tied.stream().min(BY_COST_PER_POD));

    static TieBreak towards(String nodeGroup) {
        return new TieBreak(
                "ties go to " + nodeGroup,
                tied -> tied.stream()
                        .filter(option -> option.name().equals(nodeGroup))
                        .findFirst());
    }

    /** The expanders, with this as the last link of their chain. */
    Strategy after(Strategy expanders) {
        return (options, context) -> select(expanders, options, context);
    }

    private Selection select(Strategy expanders, List<ScaleUpOption> options, ExpansionContext context) {
        Selection selection = expanders.select(options, context);
        List<Selection.Step> steps = new ArrayList<>(selection.steps());
        pick.apply(options.stream()
                        .filter(option -> selection.tied().contains(option.name()))
                        .toList())
                .ifPresent(option -> steps.add(new Selection.Step("random", Map.of(), List.of(option.name()))));
        return new Selection(steps, selection.warnings(), selection.assumptions());
    }
}
