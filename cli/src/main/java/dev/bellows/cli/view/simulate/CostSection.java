package dev.bellows.cli.view.simulate;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.payers.PayerSection;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.CommitmentUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;

/** Where the money goes: to which groups, for which namespaces, and how much of what it buys is requested. */
final class CostSection {
    private static final int GROUPS_SHOWN = 12;

    private static final int UNUSED_NAMED = 4;
    private static final int ROWS_IN_REPORT = 400;

    private final Simulation simulation;
    private final PayerSection payers;
    private final boolean payersAsked;
    private final double hours;
    private final double total;
    private final DoubleFunction<String> money;

    CostSection(SimulationReport report) {
        this.simulation = report.simulation();
        this.payers = report.payers();
        this.payersAsked = report.costBy().isPresent();
        this.hours = report.hours();

        this.total = simulation.cost().total().orElse(0);
        this.money = AmountFormats.money(total);
    }

    void write(TextPage page) {
        if (simulation.nodes().isEmpty()) {
            page.heading(Style.STRONG, "The cluster never had a node");
            return;
        }
        writeGroups(page);
        if (total > 0 || payersAsked) {
            payers.write(page);
        }
        Simulation.Utilization used = simulation.utilization();
        List<String> shares = new ArrayList<>(
                List.of(Words.percent(used.cpu()) + " of cpu", Words.percent(used.memory()) + " of memory"));
        used.gpu().ifPresent(gpu -> shares.add(Words.percent(gpu) + " of GPUs"));
        page.heading(Style.STRONG, "Utilisation: pods request " + Words.list(shares));
    }

    List<Panel> panels() {
        List<String> unused = unusedGroups();
        String groupsNote = "A node is paid for from its request to its deletion."
                + (unused.isEmpty() ? "" : " Never used: " + Detail.BRIEF.names(unused, ROWS_IN_REPORT) + ".");

        return List.of(Panel.TableCard.wide("Cost by node group", groupsNote, groups(usedGroups())), payers.panel());
    }

    private void writeGroups(TextPage page) {
        List<Simulation.Group> used = usedGroups();
        page.heading(Style.STRONG, "By node group");
        page.table(1, groups(page.shown(used, GROUPS_SHOWN)));
        page.more(1, used, GROUPS_SHOWN, "group");
        List<String> unused = unusedGroups();
        if (!unused.isEmpty()) {
            page.paragraph(1, Style.FAINT, "Never used: " + page.names(unused, UNUSED_NAMED));
        }
    }

    private List<String> unusedGroups() {
        return simulation.nodeGroups().stream()
                .filter(group -> group.peak() == 0)
                .map(Simulation.Group::name)
                .toList();
    }

    /** The most expensive first. */
    private List<Simulation.Group> usedGroups() {
        return simulation.nodeGroups().stream()
                .filter(group -> group.peak() > 0)
                .sorted(Comparator.<Simulation.Group>comparingDouble(
                                group -> -group.cost().orElse(0))
                        .thenComparingDouble(group -> -group.nodeHours()))
                .toList();
    }

    /** These groups, then the nodes that are in none, and what commitments leave unused. */
    private Table groups(List<Simulation.Group> groups) {
        Table table = new Table()
                .text("Node group")
                .number("Mean nodes")
                .number("Peak")
                .number("Node-hours")
                .number("Cost")
                .number("Share");
        for (Simulation.Group group : groups) {
            row(table, group.name(), Words.number(group.peak()), group.nodeHours(), group.cost());
        }
        List<NodeLife> others = simulation.nodes().stream()
                .filter(node -> node.nodeGroup().isEmpty())
                .toList();
        double unused =
                simulation.cost().commitments().map(CommitmentUse::unused).orElse(0.0);
        if (!others.isEmpty()) {
            row(
                    table,
                    "(no group)",
                    Words.number(others.size()),
                    others.stream().mapToDouble(CostSection::hours).sum(),
                    costOf(others, unused));
        }
        if (unused > 0) {
            table.row(
                    Style.PLAIN, "(unused commitment)", "", "", "", money.apply(unused), Words.percent(unused / total));
            table.bar(unused, total);
        }
        return table;
    }

    /** Of the nodes in no group: what the groups leave of the bill or, without one, their own prices. */
    private OptionalDouble costOf(List<NodeLife> others, double unused) {
        if (simulation.cost().total().isPresent()) {
            double ofGroups = simulation.nodeGroups().stream()
                    .mapToDouble(group -> group.cost().orElse(0))
                    .sum();
            return OptionalDouble.of(Math.max(0, total - unused - ofGroups));
        }
        return Money.sum(others.stream()
                .map(node -> node.hourlyPrice().stream()
                        .map(price -> price * hours(node))
                        .findFirst())
                .toList());
    }

    private void row(Table table, String name, String peak, double nodeHours, OptionalDouble cost) {
        table.row(
                Style.PLAIN,
                name,
                Words.fixed(nodeHours / hours, 1),
                peak,
                Words.fixed(nodeHours, 2),
                cost.isPresent() ? money.apply(cost.getAsDouble()) : "unknown",
                total > 0 ? Words.percent(cost.orElse(0) / total) : "");
        table.bar(cost.orElse(0), total);
    }

    private static double hours(NodeLife node) {
        return (node.endedAt() - node.requestedAt()) / 3600.0;
    }
}
