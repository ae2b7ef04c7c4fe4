package dev.bellows.expanders.testkit;

import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Shortlist;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;

/** A shortlist by the groups' names, so that answers to different options can be compared. */
record ExpanderAnswer(List<String> kept, Map<String, Score> scores, List<String> warnings) {
    /** An expander may refuse an input that lacks something. That counts as keeping nothing, with a warning. */
    static ExpanderAnswer of(Expander expander, List<ScaleUpOption> options, ExpansionContext context) {
        try {
            Shortlist shortlist = expander.narrow(List.copyOf(options), including(options, context));
            return new ExpanderAnswer(names(shortlist.kept()), shortlist.scores(), shortlist.warnings());
        } catch (ExpanderException e) {
            return new ExpanderAnswer(List.of(), Map.of(), List.of(String.valueOf(e.getMessage())));
        }
    }

    /** The cluster and the options are drawn apart, and a real cluster's requests include the pending pods'. */
    private static ExpansionContext including(List<ScaleUpOption> options, ExpansionContext context) {
        Resources pending = options.stream()
                .map(option -> option.pods().stream()
                        .map(run -> run.requests().with(Resources.PODS, 1).times(run.count()))
                        .reduce(Resources.NONE, Resources::plus))
                .reduce(Resources.NONE, Resources::max);
        return context.totalRequests()
                .map(running -> context.withTotalRequests(running.plus(pending)))
                .orElse(context);
    }

    static List<String> names(List<ScaleUpOption> options) {
        return options.stream().map(ScaleUpOption::name).toList();
    }

    /** How many options have a better score than this group; all that have one, if it has none. */
    long rank(String group, boolean highestWins) {
        Score own = scores.get(group);
        return scores.values().stream()
                .filter(other ->
                        own == null || (highestWins ? other.value() > own.value() : other.value() < own.value()))
                .count();
    }
}
