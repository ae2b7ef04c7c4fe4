package dev.bellows.cli.view.optimize;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.ShellWord;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.Optimization;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Setup;
import java.util.List;

/** What NodePools cost, and which of their constraints costs most, for people. */
final class NodePoolCostsText {
    private static final int ROWS_SHOWN = 8;

    private final Optimization result;
    private final NodePoolCosts pools;
    private final TextPage page;
    private final List<NodePoolCosts.Constraint> mattering;

    private NodePoolCostsText(Optimization result, NodePoolCosts pools, TextPage page) {
        this.result = result;
        this.pools = pools;
        this.page = page;
        mattering = pools.constraints().stream().filter(this::matters).toList();
    }

    static void write(Optimization result, NodePoolCosts pools, TextPage page) {
        NodePoolCostsText text = new NodePoolCostsText(result, pools, page);
        text.answers();
        text.constraints();
        new PackingText(pools.packing(), pools.candidates(), CappedHours.NONE, page)
                .write("Offering", "offering", pools.duration().isPresent());
    }

    private boolean matters(NodePoolCosts.Constraint constraint) {
        return constraint.hourlySaving().orElse(0) > 0
                || constraint.lifted().unschedulablePods() < pools.today().unschedulablePods();
    }

    private void answers() {
        Setup today = pools.today();
        Packing packing = pools.packing();
        Table table = new Table().text("").prose("");
        table.row(Style.STRONG, "Costs most:", costsMost());
        if (result.hasOnlyNodePools()) {
            OptimizationText.addBacktest(result, table);
        }
        pools.hourlyNow().stream()
                .filter(now -> now > 0)
                .forEach(now -> table.row(Style.STRONG, "Today:", Money.phrase(now) + " for the nodes as they stand"));
        table.row(
                Style.STRONG,
                pools.duration().isPresent() ? "Simulated:" : "Settled:",
                OptimizationText.cost(today)
                        + pools.duration()
                                .map(length -> " over " + AmountFormats.span((double) length.toSeconds()))
                                .orElse(" once " + pools.autoscaler() + " has done what it would by itself")
                        + (today.evictions() > 0 ? ", with " + Words.count(today.evictions(), "eviction") : "")
                        + (today.unschedulablePods() > 0
                                ? "; " + Words.count(today.unschedulablePods(), "pod", "stays", "stay") + " pending"
                                : ""));
        table.row(
                Style.STRONG,
                "Packing:",
                PackingText.summary(packing, pools.duration().isPresent()));
        table.row(
                Style.STRONG,
                "Lower bound:",
                Money.phrase(pools.runBound().orElse(packing.lowerBound()))
                        + (pools.runBound().isPresent()
                                ? " over the whole run; no placement of its pods"
                                : "; no placement of those pods")
                        + " on the pools' " + Words.count(pools.offerings(), "offering") + " costs less");
        page.table(0, table);
        if (packing.keptNodes() > 0) {
            page.gap();
            page.paragraph(
                    0,
                    Style.PLAIN,
                    "Outside the pools, " + Words.count(packing.keptNodes(), "node", "stays", "stay")
                            + " with the pods there; the packing and the bound include that "
                            + Money.perHour(packing.hourlyKept()) + ".");
        }
    }

    private String costsMost() {
        if (pools.today().hourlyCost().isEmpty()) {
            return "not known, as a node has no price";
        }
        return mattering.stream()
                .filter(constraint -> constraint.hourlySaving().orElse(0) > 0)
                .findFirst()
                .map(first -> name(first) + "; lifting it " + saving(first))
                .orElse("nothing; lifting no single requirement, limit or budget makes the cluster cheaper");
    }

    private static String name(NodePoolCosts.Constraint constraint) {
        return "NodePool " + constraint.nodePool() + ", " + constraint.description();
    }

    private String saving(NodePoolCosts.Constraint constraint) {
        if (constraint.hourlySaving().isEmpty()) {
            return "saves an unknown amount";
        }
        double saving = constraint.hourlySaving().getAsDouble();
        if (saving > 0) {
            return "saves " + Money.phrase(saving) + ", "
                    + AmountFormats.percent(saving / pools.today().hourlyCost().orElseThrow())
                    + BacktestNote.mark(result.unproven(constraint));
        }
        return saving < 0 ? "costs " + Money.perHour(-saving) + " more" : "saves nothing";
    }

    private void constraints() {
        if (pools.constraints().isEmpty()) {
            return;
        }
        page.heading(
                Style.STRONG,
                "With one constraint lifted, " + (pools.duration().isPresent() ? "simulated" : "settled") + " again");
        List<NodePoolCosts.Constraint> listed = page.explains() ? pools.constraints() : mattering;
        for (NodePoolCosts.Constraint constraint : page.shown(listed, ROWS_SHOWN)) {
            page.paragraph(1, Style.STRONG, name(constraint));
            page.paragraph(
                    2, Style.PLAIN, OptimizationText.cost(constraint.lifted()) + ": " + saving(constraint) + ".");
            page.paragraph(2, Style.PLAIN, "Harm: " + harm(constraint.lifted()) + " Also, " + constraint.risk() + ".");
            // One word, as a line that the page broke could not be pasted.
            constraint.settings().forEach(setting -> page.unbroken(2, Style.PLAIN, "--set=" + ShellWord.of(setting)));
            page.gap();
        }
        page.more(1, listed, ROWS_SHOWN, "constraint");
        int idle = pools.constraints().size() - listed.size();
        if (idle > 0) {
            page.paragraph(
                    1,
                    Style.FAINT,
                    Words.count(idle, "constraint", "saves", "save") + " nothing when lifted; --explain lists all.");
        }
        if (pools.duration().isEmpty()) {
            page.paragraph(
                    1,
                    Style.FAINT,
                    "Settling waits out every delay. To price a budget above 0 or a consolidateAfter, add --set duration=24h.");
        }
    }

    private String harm(Setup lifted) {
        Setup today = pools.today();
        String pending = lifted.unschedulablePods() == today.unschedulablePods()
                ? ""
                : Words.count(lifted.unschedulablePods(), "pod") + " pending (today "
                        + Words.number(today.unschedulablePods()) + "); ";
        return pending
                + (pools.duration().isPresent()
                        ? AutoscalerChangesText.harm(lifted, today)
                        : AutoscalerChangesText.evictions(lifted, today) + ".");
    }
}
