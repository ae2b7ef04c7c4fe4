package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.controller.Highlights;
import dev.bellows.cli.view.controller.NodeAutoscalerSection;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.CommitmentNote;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What grows, what that costs, and what becomes of the pending pods. */
final class DecisionSection {
    private static final int GROUPS_SHOWN = 10;
    private static final int GROUPS_NAMED = 3;

    private final Plan plan;
    private final PriceBasis prices;
    private final GroupMachines machines;
    private final Highlights highlights;
    private final List<NodeAutoscalerSection> others;
    private final String groupNoun;

    /** The Cluster Autoscaler's. */
    private final List<Plan.GroupSize> groups;

    private final List<Plan.GroupSize> grown;
    private final Optional<OutcomeRange> range;
    private final long stuck;
    private final long ignored;

    DecisionSection(PlanReport report) {
        plan = report.plan();
        range = OutcomeRange.of(report);
        prices = report.prices();
        machines = new GroupMachines(report.groups());
        highlights = report.highlights();
        others = report.autoscalerSections();
        groupNoun = report.groupNoun();
        groups = plan.nodeGroups()
                .subList(
                        0,
                        plan.nodeGroups().size()
                                - others.stream()
                                        .mapToInt(other -> other.nodeGroups().size())
                                        .sum());
        grown = groups.stream()
                .filter(group -> added(group) > 0)
                .sorted(Comparator.comparingInt(DecisionSection::added).reversed())
                .toList();
        stuck = UnschedulableSection.pods(plan.unschedulable());
        ignored = plan.belowCutoff().stream().mapToLong(Plan.BelowCutoff::pods).sum();
    }

    void write(TextPage page) {
        page.heading(Style.STRONG, headline());
        page.gap();
        page.table(1, table(page.shown(grown, GROUPS_SHOWN)));
        page.more(1, grown, GROUPS_SHOWN, "node group");
        page.gap();
        others.forEach(other -> other.writeNewNodes(page));
        Table facts = new Table().text("").prose("");
        highlights.addFactsTo(facts);
        List<String> upcoming = plan.nodeGroups().stream()
                .filter(group -> group.upcoming() > 0)
                .map(group -> Words.number(group.upcoming()) + " in " + group.name())
                .toList();
        if (!upcoming.isEmpty()) {
            facts.row(
                    Style.PLAIN,
                    "Nodes:",
                    "on their way already, and counted as there: " + page.names(upcoming, GROUPS_NAMED));
        }
        facts.row(Style.PLAIN, "Pods:", pods());
        facts.row(Style.PLAIN, "Cost:", cost());
        CommitmentNote.addTo(facts, plan.cost().commitmentsAfter(), 1);
        range.ifPresent(wide -> facts.row(Style.PLAIN, "Range:", wide.words()));
        CostNotes.addTo(facts, plan.diagnostics());
        PriceNote.words(prices).ifPresent(words -> facts.row(Style.PLAIN, "Prices:", words));
        page.table(1, facts);
        PriceNote.writeSources(prices, page);
    }

    /** The decision, for the top of a report. */
    List<String> sentences() {
        return Stream.concat(Stream.of(headline() + "."), range.map(wide -> "Range: " + wide.words() + ".").stream())
                .toList();
    }

    /** With the groups that do not grow too. */
    Optional<Panel> panel() {
        List<Plan.GroupSize> all = groups.stream()
                .sorted(Comparator.comparingInt(DecisionSection::added).reversed())
                .toList();
        return Panel.TableCard.unlessEmpty(
                "The decision", "Each node group, and what it adds to the cost.", table(all));
    }

    private String headline() {
        List<String> growth = Stream.concat(
                        grown.isEmpty() ? Stream.empty() : Stream.of("Scale up: " + growth()),
                        others.stream().flatMap(other -> other.growth(hourlyAddedBy(other)).stream()))
                .toList();
        String decision = growth.isEmpty() ? "No scale-up: " + whyNone() : String.join("; ", growth);
        String removals = others.stream()
                .flatMap(other -> other.removal().stream())
                .map(clause -> "; " + clause)
                .collect(Collectors.joining());
        if (highlights.clauses().isEmpty()) {
            return decision + removals;
        }
        String held = String.join("; ", highlights.clauses());
        return (growth.isEmpty() && plan.pods().pending() == 0 ? "No scale-up: " + held : decision + "; " + held)
                + removals;
    }

    private OptionalDouble hourlyAddedBy(NodeAutoscalerSection other) {
        return Money.sum(plan.nodeGroups().stream()
                .filter(group -> other.nodeGroups().contains(group.name()))
                .map(Plan.GroupSize::hourlyAdded)
                .toList());
    }

    private String growth() {
        String nodes =
                Words.count(grown.stream().mapToLong(DecisionSection::added).sum(), "node");
        OptionalDouble cost = others.isEmpty()
                ? plan.cost().hourlyAdded()
                : Money.sum(grown.stream().map(Plan.GroupSize::hourlyAdded).toList());
        OptionalDouble monthly =
                Money.sum(grown.stream().map(Plan.GroupSize::monthlyAdded).toList());
        return (grown.size() == 1 ? grown.get(0).name() + " grows" : grown.size() + " node groups grow") + " by "
                + nodes + (cost.isPresent() ? ", for " + Money.phrase(cost.getAsDouble(), monthly) : "");
    }

    private String whyNone() {
        if (stuck > 0) {
            return plan.nodeGroups().isEmpty()
                    ? "the input has no " + groupNoun
                    : "no " + groupNoun + " can help " + Words.count(stuck, "pending pod");
        }
        if (plan.pods().pending() == 0) {
            return plan.pods().total() == 0 ? "the input has no pods" : "no pod is pending";
        }
        if (plan.pods().fitUpcoming() > 0) {
            return "the nodes that are on their way have room for the pending pods";
        }
        return plan.pods().fitExisting() == plan.pods().pending()
                ? "the existing nodes have room for every pending pod"
                : "no pending pod calls for a new node";
    }

    private Table table(List<Plan.GroupSize> groups) {
        Table table = new Table()
                .text("Node group")
                .text("Node size")
                .number("Node price")
                .reportOnly()
                .number("Before")
                .number("Of them upcoming")
                .reportOnly()
                .number("After")
                .number("Added")
                .number("Per hour")
                .number("Per month")
                .prose("");
        for (Plan.GroupSize group : groups) {
            boolean grows = added(group) > 0;
            OptionalDouble cost = grows ? group.hourlyAdded() : OptionalDouble.empty();
            table.row(
                    grows ? Style.PLAIN : Style.FAINT,
                    group.name(),
                    machines.size(group.name()),
                    Money.hourly(group.hourlyPrice()),
                    Words.number(group.before()),
                    group.upcoming() > 0 ? Words.number(group.upcoming()) : "",
                    Words.number(group.after()),
                    grows ? "+" + Words.number(added(group)) : "",
                    Money.hourly(cost),
                    Money.ofMonth(grows ? group.monthlyAdded() : OptionalDouble.empty()),
                    group.toMinSize() > 0 ? Words.number(group.toMinSize()) + " to reach minSize" : "");
        }
        return table;
    }

    private String pods() {
        Plan.PodTotals pods = plan.pods();
        if (pods.pending() == 0) {
            return pods.total() == 0 ? "none" : Words.number(pods.total()) + ", none pending";
        }
        long helped = !plan.addsNodesForPods()
                ? 0
                : pods.pending() - pods.fitExisting() - pods.fitUpcoming() - stuck - ignored;
        List<String> outcomes = new ArrayList<>();
        addOutcome(outcomes, helped, "gets a new node", "get new nodes");
        addOutcome(outcomes, pods.fitExisting(), "fits on an existing node", "fit on existing nodes");
        addOutcome(
                outcomes,
                pods.fitUpcoming(),
                "fits on a node that is on its way",
                "fit on nodes that are on their way");
        addOutcome(outcomes, stuck, "cannot be helped", "cannot be helped");
        addOutcome(outcomes, ignored, "is below the priority cut-off", "are below the priority cut-off");
        return Words.number(pods.pending()) + " of " + Words.number(pods.total()) + " pending"
                + (outcomes.isEmpty() ? "" : "; " + String.join(", ", outcomes));
    }

    private static void addOutcome(List<String> outcomes, long pods, String one, String many) {
        if (pods > 0) {
            outcomes.add(Words.number(pods) + " " + (pods == 1 ? one : many));
        }
    }

    String cost() {
        Plan.Cost cost = plan.cost();
        if (cost.hourlyAfter().isEmpty() || cost.hourlyBefore().isEmpty()) {
            return "unknown, as "
                    + prices.advice()
                            .map(advice -> prices.region()
                                    .map(region -> "there are no prices for " + region)
                                    .orElse("the platform bills by the pod"))
                            .orElseGet(() -> MissingPrices.describe(plan));
        }
        double before = cost.hourlyBefore().getAsDouble();
        String after =
                Money.phrase(cost.hourlyAfter().getAsDouble(), cost.monthly().after()) + " for the whole cluster";
        return plan.nodeGroups().stream().noneMatch(group -> added(group) > 0)
                        || (cost.commitmentsAfter().isPresent()
                                && cost.hourlyAdded().orElse(1) == 0)
                ? after
                : after + ", up from " + (before == 0 ? "nothing" : Money.perHour(before));
    }

    static int added(Plan.GroupSize group) {
        return group.after() - group.before();
    }
}
