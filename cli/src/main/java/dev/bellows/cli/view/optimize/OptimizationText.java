package dev.bellows.cli.view.optimize;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.plan.CostNotes;
import dev.bellows.cli.view.plan.GroupMachines;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.Optimization;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.Setup;
import java.util.OptionalDouble;

/** An optimisation for people: the three answers, and then what lies behind them. */
public final class OptimizationText {
    private static final int ROWS_SHOWN = 12;

    static final String MOVING_PODS = "moving the pods from today's nodes to new ones, in the node groups below";

    private final Optimization result;
    private final Recommendation recommended;
    private final Packing packing;
    private final CappedHours caps;
    private final TextPage page;

    private OptimizationText(Optimization result, CappedHours caps, TextPage page) {
        this.result = result;
        this.caps = caps;
        this.page = page;
        recommended = result.recommended();
        packing = result.packing();
    }

    public static void write(Scenario scenario, Optimization result, TextPage page) {
        writeAnswer(scenario, result, page);
        page.gap();
        PriceNote.words(result.prices()).ifPresent(words -> page.paragraph(0, Style.FAINT, "Prices: " + words));
        PriceNote.writeSources(result.prices(), page);
    }

    /** All but where the prices come from. */
    static void writeAnswer(Scenario scenario, Optimization result, TextPage page) {
        if (!result.hasOnlyNodePools()) {
            OptimizationText text =
                    new OptimizationText(result, scenario.cluster().billing().caps(), page);
            text.answers();
            text.setup();
            text.againstToday(scenario.seed());
            AutoscalerChangesText.write(result, page);
            new PackingText(result.packing(), result.candidates(), text.caps, page)
                    .write(
                            "Node group",
                            "group",
                            result.recommended().duration().isPresent());
            result.nodePools().ifPresent(pools -> {
                page.heading(Style.STRONG, pools.autoscaler() + "'s NodePools, beside today's node groups");
                page.gap();
            });
        }
        result.nodePools().ifPresent(pools -> NodePoolCostsText.write(result, pools, page));
    }

    private void answers() {
        Table table = new Table().text("").prose("");
        table.row(Style.STRONG, "Recommended:", verdict());
        if (movesPods(recommended)) {
            table.row(Style.STRONG, "It takes:", MOVING_PODS);
        }
        addBacktest(result, table);
        CostNotes.addTo(table, result.diagnostics());
        if (!recommended.cheaper().isEmpty()) {
            table.row(
                    Style.STRONG,
                    "Cheaper:",
                    "down to "
                            + cost(recommended
                                    .cheaper()
                                    .get(recommended.cheaper().size() - 1))
                            + ", for more evictions or waiting; see below");
        }
        // A simulation of today's setup may have that removal in its cost already.
        if (recommended.nodesRemovedAnyway() > 0
                && recommended.hourlySettled().isPresent()
                && !recommended.hourlySettled().equals(recommended.today().hourlyCost())) {
            table.row(
                    Style.STRONG,
                    "Scale-down:",
                    "today's autoscaler removes " + Words.count(recommended.nodesRemovedAnyway(), "node")
                            + " by itself, which takes "
                            + Money.perHour(recommended.today().hourlyCost().orElse(0)) + " to "
                            + Money.perHour(recommended.hourlySettled().getAsDouble())
                            + "; that is not counted as a saving");
        }
        table.row(
                Style.STRONG,
                "Packing:",
                PackingText.summary(packing, recommended.duration().isPresent()));
        table.row(
                Style.STRONG,
                "Lower bound:",
                Money.phrase(recommended.lowerBound(), monthlyBound(recommended, caps))
                        + (recommended.duration().isPresent()
                                ? " over the whole run; no setup that runs the same pods costs less"
                                : "; no placement on these candidates costs less"));
        page.table(0, table);
    }

    static void addBacktest(Optimization result, Table table) {
        result.backtest()
                .ifPresent(backtest ->
                        table.row(Style.STRONG, "Backtest:", BacktestNote.words(backtest, anyUnproven(result))));
    }

    static boolean anyUnproven(Optimization result) {
        return result.unproven(result.recommended().setup())
                || result.recommended().cheaper().stream().anyMatch(result::unproven)
                || result.nodePools().stream()
                        .flatMap(pools -> pools.constraints().stream())
                        .anyMatch(result::unproven);
    }

    private String verdict() {
        Setup setup = recommended.setup();
        Setup today = recommended.today();
        if (!recommended.beatsToday() && hasToday(recommended)) {
            String why = isToday() && today.unschedulablePods() > 0
                    ? "it leaves " + Words.count(today.unschedulablePods(), "pod")
                            + " pending, and nothing that was tried does better"
                    : "nothing that was tried beats it safely";
            return "keep today's setup, at " + cost(today) + "; " + why;
        }
        String words = AutoscalerChangesText.groups(setup, page) + " with " + String.join(",", setup.expanders())
                + (setup.scaleDownFlags().isEmpty() ? "" : " and other scale-down flags") + ", at " + cost(setup);
        if (!hasToday(recommended)) {
            return words;
        }
        double saving = recommended.hourlySaving().orElse(0);
        if (saving > 0) {
            words += "; saves " + Money.phrase(saving, recommended.monthlySaving()) + ", "
                    + AmountFormats.percent(
                            saving / recommended.hourlyBaseline().orElseThrow()) + " of today's"
                    + (recommended.nodesRemovedAnyway() > 0 ? " after scale-down" : "")
                    + BacktestNote.mark(result.unproven(setup));
        } else if (saving < 0) {
            words += "; " + Money.perHour(-saving) + " more than today's";
        }
        int helped = today.unschedulablePods() - setup.unschedulablePods();
        return words + (helped > 0 ? "; runs " + Words.count(helped, "more pod") : "");
    }

    static String cost(Setup setup) {
        return setup.hourlyCost().isPresent()
                ? Money.phrase(setup.hourlyCost().getAsDouble(), setup.monthlyCost())
                : "an unknown cost";
    }

    /** No machine is billed for fewer hours than the one that reaches its cap soonest. */
    static OptionalDouble monthlyBound(Recommendation recommended, CappedHours caps) {
        return OptionalDouble.of(recommended.lowerBound() * caps.least());
    }

    /** Whether the saving needs more than new settings: it may come from packing the pods anew alone. */
    static boolean movesPods(Recommendation recommended) {
        return recommended.beatsToday()
                && recommended.todayStands()
                && !recommended.setup().keepsNodeGroups();
    }

    static boolean hasToday(Recommendation recommended) {
        return recommended.todayStands() || !recommended.today().nodeGroups().isEmpty();
    }

    private boolean isToday() {
        return recommended.keepsToday();
    }

    private void setup() {
        Setup setup = recommended.setup();
        page.heading(
                Style.STRONG,
                recommended.beatsToday()
                        ? "Recommended node groups"
                        : isToday() ? "Today's node groups" : "The best other setup");
        GroupMachines machines = new GroupMachines(setup.nodeGroups());
        Table table = new Table()
                .text("Node group")
                .text("Node size")
                .text("Zones", 30)
                .number("Price")
                .number("Min size")
                .number(recommended.duration().isPresent() ? "Peak nodes" : "Nodes");
        for (NodeGroup group : page.shown(setup.nodeGroups(), ROWS_SHOWN)) {
            table.row(
                    Style.PLAIN,
                    group.name(),
                    machines.size(group.name()),
                    String.join(", ", group.zones()),
                    Money.hourly(group.hourlyPrice()),
                    group.minSize() > 0 ? Words.number(group.minSize()) : "",
                    Words.number(setup.nodes().getOrDefault(group.name(), 0)));
        }
        page.table(1, table);
        page.more(1, setup.nodeGroups(), ROWS_SHOWN, "group");
        if (packing.keptNodes() > 0) {
            page.paragraph(
                    1,
                    Style.PLAIN,
                    "Outside the groups, " + Words.count(packing.keptNodes(), "node", "stays", "stay")
                            + " with the pods there; every figure includes that " + Money.perHour(packing.hourlyKept())
                            + ".");
        }
    }

    private void againstToday(long seed) {
        page.heading(
                Style.STRONG, "What the autoscaler makes of " + (isToday() || !hasToday(recommended) ? "it" : "each"));
        Table table = new Table()
                .text("Setup")
                .number("Groups")
                .text("Expanders")
                .number("Per hour")
                .number("Per month")
                .number("Mean of " + recommended.seeds())
                .number("Stuck pods")
                .number("Waiting")
                .number("Evictions");
        if (!isToday()) {
            row(table, recommended.beatsToday() ? "Recommended" : "Best other", recommended.setup());
        }
        if (hasToday(recommended)) {
            row(table, "Today's", recommended.today());
        }
        for (int i = 0; i < recommended.cheaper().size(); i++) {
            row(table, "Cheaper " + (i + 1), recommended.cheaper().get(i));
        }
        page.table(1, table);
        page.gap();
        String how = recommended
                .duration()
                .map(length -> "simulated for " + AmountFormats.span((double) length.toSeconds()))
                .orElse("planned");
        page.paragraph(
                1,
                Style.FAINT,
                Words.count(recommended.setupsTried(), "setup") + " from "
                        + Words.count(result.candidates().size(), "candidate") + ", each " + how
                        + (recommended.todayStands() ? " in the place of today's groups" : " from its first node")
                        + "; the best on " + AmountFormats.seeds(seed, recommended.seeds())
                        + ".");
        recommended
                .hourlyNow()
                .ifPresent(now -> page.paragraph(
                        1, Style.PLAIN, "Today's nodes, as they stand, cost " + Money.perHour(now) + "."));
    }

    private void row(Table table, String name, Setup setup) {
        table.row(
                Style.PLAIN,
                name,
                Words.number(setup.nodeGroups().size()),
                String.join(",", setup.expanders()),
                Money.hourly(setup.hourlyCost()),
                Money.ofMonth(setup.monthlyCost()),
                recommended.seeds() > 1 ? Money.hourly(setup.meanHourlyCost()) : "",
                Words.number(setup.unschedulablePods()),
                recommended.duration().isPresent() ? Words.number(setup.waitingPodSeconds()) : "",
                recommended.duration().isPresent() ? Words.number(setup.evictions()) : "");
    }
}
