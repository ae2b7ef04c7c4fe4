package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.controller.ControllerColumn;
import dev.bellows.cli.view.controller.ControllerSection;
import dev.bellows.cli.view.controller.ControllerTables;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.NodePoolHistory;
import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The tables of the NodePools in a simulation: their churn, their machines, and whose pods they evicted. */
final class NodePoolTables {
    private static final int ROWS_SHOWN = 10;
    private static final List<Change.Reason> REMOVALS = List.of(
            Change.Reason.EMPTY,
            Change.Reason.UNDERUTILIZED,
            Change.Reason.DRIFTED,
            Change.Reason.EXPIRED,
            Change.Reason.INTERRUPTED,
            Change.Reason.DRAINED);

    private final Simulation simulation;
    private final List<NodePoolHistory> pools;

    NodePoolTables(Simulation simulation) {
        this.simulation = simulation;
        pools = simulation.activity().nodePools().stream()
                .filter(pool -> pool.nodes() > 0)
                .sorted(Comparator.comparingDouble(pool -> -pool.nodeHours()))
                .toList();
    }

    /** The pools that had a node, the most used first. */
    ControllerTables<NodePoolHistory> overview() {
        List<ControllerTables.ColumnGroup<NodePoolHistory>> groups = new ArrayList<>(List.of(churn()));
        if (total(NodePoolHistory::removedNodes) > 0) {
            groups.add(removals());
        }
        return new ControllerTables<>("NodePool", pools, NodePoolHistory::name, pool -> List.of(), groups);
    }

    void write(TextPage page) {
        ControllerSection<NodePoolHistory> section = new ControllerSection<>(overview(), page);
        section.writeTables();
        for (NodePoolHistory pool : section.shown()) {
            page.heading(Style.STRONG, "Machines of NodePool " + pool.name());
            page.table(1, machines(page.shown(pool.machines(), ROWS_SHOWN)));
            page.more(1, pool.machines(), ROWS_SHOWN, "machine");
            if (!pool.evictions().isEmpty()) {
                page.heading(Style.STRONG, "Evictions by NodePool " + pool.name());
                page.table(1, evictions(page.shown(pool.evictions(), ROWS_SHOWN)));
                page.more(1, pool.evictions(), ROWS_SHOWN, "workload");
            }
        }
    }

    private long total(ToLongFunction<NodePoolHistory> figure) {
        return pools.stream().mapToLong(figure).sum();
    }

    private ControllerTables.ColumnGroup<NodePoolHistory> churn() {
        return new ControllerTables.ColumnGroup<>(
                "Karpenter's churn: " + Words.count(total(NodePoolHistory::launched), "node") + " launched, "
                        + Words.number(total(NodePoolHistory::removedNodes)) + " removed, "
                        + Words.count(total(NodePoolHistory::evictedPods), "pod") + " evicted",
                List.of(
                        ControllerColumn.count("Launched", NodePoolHistory::launched),
                        ControllerColumn.count("Removed", NodePoolHistory::removedNodes),
                        lifetime("Shortest life", NodePoolHistory.Lifetimes::min),
                        lifetime("Median", NodePoolHistory.Lifetimes::p50),
                        lifetime("Longest", NodePoolHistory.Lifetimes::max),
                        ControllerColumn.count("Evictions", NodePoolHistory::evictedPods)));
    }

    private static ControllerColumn<NodePoolHistory> lifetime(
            String header, ToLongFunction<NodePoolHistory.Lifetimes> seconds) {
        return ControllerColumn.figure(
                header,
                pool -> pool.lifetimes()
                        .map(lives -> AmountFormats.span((double) seconds.applyAsLong(lives)))
                        .orElse(""));
    }

    private ControllerTables.ColumnGroup<NodePoolHistory> removals() {
        return new ControllerTables.ColumnGroup<>(
                "Why Karpenter's nodes went",
                REMOVALS.stream()
                        .filter(reason ->
                                pools.stream().anyMatch(pool -> pool.removed().containsKey(reason)))
                        .map(reason -> ControllerColumn.<NodePoolHistory>count(
                                reason.toString(), pool -> pool.removed().getOrDefault(reason, 0L)))
                        .toList());
    }

    Table machines(List<NodePoolHistory.Machines> machines) {
        return ControllerColumn.table(
                List.of(
                        ControllerColumn.text(
                                "Instance type", one -> one.purchase().instanceType()),
                        ControllerColumn.text(
                                "Capacity type", one -> one.purchase().capacityType()),
                        ControllerColumn.count("Launched", NodePoolHistory.Machines::launched),
                        ControllerColumn.count("Peak", NodePoolHistory.Machines::peak),
                        ControllerColumn.sum(
                                "Node-hours", NodePoolHistory.Machines::nodeHours, hours -> Words.fixed(hours, 2)),
                        ControllerColumn.cost(simulation, NodePoolHistory.Machines::cost)),
                machines,
                one -> Style.PLAIN);
    }

    static Table evictions(List<NodePoolHistory.WorkloadEvictions> evictions) {
        Table table = new Table().text("Workload").number("Evictions");
        evictions.forEach(one -> table.row(Style.PLAIN, one.workload().qualifiedName(), Words.number(one.pods())));
        return table;
    }
}
