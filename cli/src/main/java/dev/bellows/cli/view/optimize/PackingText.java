package dev.bellows.cli.view.optimize;

import dev.bellows.cli.view.plan.GroupMachines;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Packing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The nodes of a packing, and the pods that it has no place for. */
final class PackingText {
    private static final int ROWS_SHOWN = 12;

    private final Packing packing;
    private final List<NodeGroup> candidates;
    private final CappedHours caps;
    private final TextPage page;

    PackingText(Packing packing, List<NodeGroup> candidates, CappedHours caps, TextPage page) {
        this.caps = caps;
        this.packing = packing;
        this.candidates = candidates;
        this.page = page;
    }

    /** Its cost and how far that is above its bound. */
    static String summary(Packing packing, boolean overTime) {
        int nodes = packing.keptNodes()
                + packing.nodes().stream().mapToInt(Packing.Nodes::count).sum();
        int left = packing.unplaced().stream().mapToInt(Packing.Unplaced::pods).sum();
        String gap = packing.lowerBound() > 0
                ? ", " + AmountFormats.percent(Math.max(0, packing.hourlyCost() / packing.lowerBound() - 1))
                        + (overTime ? " above their bound" : " above the bound")
                : "";
        return Money.phrase(packing.hourlyCost(), OptionalDouble.of(packing.monthlyCost())) + " on "
                + Words.count(nodes, "node")
                + (overTime ? " for the pods at the start" : "") + gap
                + (left > 0 ? "; " + Words.count(left, "pod", "has", "have") + " no place" : "");
    }

    /** The column and the noun say what a candidate is. */
    void write(String column, String noun, boolean overTime) {
        packing(column, noun, overTime);
        unplaced();
    }

    private double hoursBilled(String group) {
        return candidates.stream()
                .filter(one -> one.name().equals(group))
                .mapToDouble(caps::of)
                .findFirst()
                .orElseThrow();
    }

    private void packing(String column, String noun, boolean overTime) {
        if (packing.nodes().isEmpty()) {
            return;
        }
        page.heading(Style.STRONG, "The packing" + (overTime ? ", of the pods at the start" : ""));
        Map<String, List<Packing.Nodes>> byGroup = new LinkedHashMap<>();
        packing.nodes()
                .forEach(nodes -> byGroup.computeIfAbsent(nodes.nodeGroup(), unused -> new ArrayList<>())
                        .add(nodes));
        List<List<Packing.Nodes>> groups = byGroup.values().stream()
                .sorted(Comparator.comparingDouble(all -> -hourlyCost(all)))
                .toList();
        GroupMachines machines = new GroupMachines(candidates);
        Table table = new Table()
                .text(column)
                .text("Node size")
                .number("Nodes")
                .number("Pods")
                .number("Per hour")
                .number("Per month");
        for (List<Packing.Nodes> all : page.shown(groups, ROWS_SHOWN)) {
            String name = all.get(0).nodeGroup();
            long pods = all.stream()
                    .mapToLong(nodes -> nodes.count()
                            * nodes.pods().values().stream()
                                    .mapToLong(Integer::longValue)
                                    .sum())
                    .sum();
            OptionalDouble cost = OptionalDouble.of(hourlyCost(all));
            table.row(
                    Style.PLAIN,
                    name,
                    machines.size(name),
                    Words.number(all.stream().mapToLong(Packing.Nodes::count).sum()),
                    Words.number(pods),
                    Money.hourly(cost),
                    Money.ofMonth(OptionalDouble.of(hourlyCost(all) * hoursBilled(name))));
        }
        page.table(1, table);
        page.more(1, groups, ROWS_SHOWN, noun);
        page.gap();
        if (page.explains()) {
            contents(column);
        } else {
            page.paragraph(1, Style.FAINT, "--explain shows what each node holds.");
        }
    }

    private static double hourlyCost(List<Packing.Nodes> all) {
        return all.stream()
                .mapToDouble(nodes -> nodes.count() * nodes.hourlyPrice())
                .sum();
    }

    private void contents(String column) {
        WorkloadNames names = new WorkloadNames(packing);
        Table table = new Table().text(column).text("Zone").number("Nodes").prose("Pods on each");
        for (Packing.Nodes nodes : packing.nodes()) {
            table.row(
                    Style.PLAIN,
                    nodes.nodeGroup(),
                    nodes.zone().orElse(""),
                    Words.number(nodes.count()),
                    nodes.pods().entrySet().stream()
                            .map(pods -> names.of(pods.getKey()) + "=" + pods.getValue())
                            .collect(Collectors.joining(", ")));
        }
        page.table(1, table);
    }

    private void unplaced() {
        if (packing.unplaced().isEmpty()) {
            return;
        }
        page.heading(Style.BAD, "Unplaced, and in neither the packing nor the bound");
        WorkloadNames names = new WorkloadNames(packing);
        Table table = new Table().text("Workload").number("Pods").prose("Why");
        page.shown(packing.unplaced(), ROWS_SHOWN)
                .forEach(left ->
                        table.row(Style.PLAIN, names.of(left.workload()), Words.number(left.pods()), left.reason()));
        page.table(1, table);
        page.more(1, packing.unplaced(), ROWS_SHOWN, "workload");
    }
}
