package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Says why a plan has no costs. */
public final class MissingPrices {
    private static final int NAMED = 3;

    private MissingPrices() {}

    /** What lacks a price and what to add, as a clause. */
    public static String describe(Plan plan) {
        List<String> pools = plan.karpenter().map(NodePoolDecisions::nodePools).orElse(List.of());
        return describe(plan.nodeGroups().stream()
                .filter(group -> !pools.contains(group.name()))
                .filter(group -> group.after() > 0 && group.hourlyPrice().isEmpty())
                .map(Plan.GroupSize::name)
                .toList());
    }

    /** The same from the names of the groups that have nodes but no price. */
    public static String describe(List<String> groups) {
        if (groups.isEmpty()) {
            return "some nodes have no price: they are in no node group, are unlike their group's new nodes, or bill by the pod";
        }
        List<String> named = new ArrayList<>(Detail.BRIEF.shown(groups, NAMED));
        if (named.size() < groups.size()) {
            named.add((groups.size() - named.size()) + " more");
        }
        return groups.size() == 1
                ? "node group " + groups.get(0) + " has no price; give it an hourlyPrice"
                : "node groups " + Words.list(named) + " have no price; give each an hourlyPrice";
    }
}
