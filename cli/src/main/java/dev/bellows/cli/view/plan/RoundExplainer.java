package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.html.EventLog;
import dev.bellows.cli.view.html.TruncatedList;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Explains scale-ups, for a plan's rounds and for a simulation's log. */
public final class RoundExplainer {

    /** Introduces {@link #passedOver}. */
    static final String PASSED_OVER =
            "Not an option, being at a limit or fitting no waiting pod (with the first pod's reason):";

    private static final int GROUPS_NAMED = 3;

    private final GroupMachines machines;
    private final int groupCount;
    private final long seed;
    private final Detail detail;

    public RoundExplainer(List<NodeGroup> groups, long seed, Detail detail) {
        this.machines = new GroupMachines(groups);
        this.groupCount = groups.size();
        this.seed = seed;
        this.detail = detail;
    }

    /** What the round opens to in a report, at each depth. */
    public Function<EventLog.Depth, EventLog.Explanation> explanation(Round round) {
        return depth -> {
            RankedOptions ranking = new RankedOptions(round);
            return new EventLog.Explanation(why(ranking), tables(ranking, depth));
        };
    }

    private List<EventLog.Captioned> tables(RankedOptions ranking, EventLog.Depth depth) {
        Round round = ranking.round();
        OptionTables options =
                new OptionTables(ranking, new TruncatedList<>(ranking.options(), depth.options()).shown());
        List<EventLog.Captioned> tables = new ArrayList<>();
        if (depth.options() > 0) {
            tables.add(new EventLog.Captioned("", options.overview(machines)));
        }
        if (depth == EventLog.Depth.FULL) {
            for (Selection.Step step : round.steps()) {
                String caption = "Parts of the " + step.expander() + " score:";
                options.parts(step).ifPresent(parts -> tables.add(new EventLog.Captioned(caption, parts)));
            }
            if (!round.passedOver().isEmpty()) {
                tables.add(new EventLog.Captioned(PASSED_OVER, passedOver(round).table()));
            }
        }
        return tables;
    }

    /** Why the chosen group won, and what became of its option. */
    String why(RankedOptions ranking) {
        return new ChoiceExplanation(ranking, machines).sentence(seed, detail) + adjustments(ranking);
    }

    /** The groups that were no option. */
    MisfitLines passedOver(Round round) {
        Map<String, List<Misfit>> reasons = new LinkedHashMap<>();
        round.passedOver().forEach((group, misfit) -> reasons.put(group, List.of(misfit)));
        return new MisfitLines(reasons, groupCount, "group", detail);
    }

    /** Such as "small +2 and large +1". */
    String added(Round round) {
        List<String> groups = new ArrayList<>();
        round.scaleUp().forEach((group, nodes) -> groups.add(group + " +" + Words.number(nodes)));
        return detail.names(groups, GROUPS_NAMED);
    }

    /** Why the nodes that were added are not those of the chosen option. */
    private String adjustments(RankedOptions ranking) {
        Round round = ranking.round();
        int estimated = ranking.winner().option().nodeCount();
        int granted = round.scaleUp().values().stream().mapToInt(nodes -> nodes).sum();
        String text = "";
        if (granted < estimated) {
            text += " " + round.cutBy().map(flag -> "The limit " + flag).orElse("The room left under maxSize")
                    + " cuts its " + Words.count(estimated, "node") + " to " + Words.number(granted) + ".";
        }
        if (!List.copyOf(round.scaleUp().keySet()).equals(List.of(round.chosen()))) {
            text += " Balancing among similar groups makes that " + added(round) + ".";
        }
        return text;
    }
}
