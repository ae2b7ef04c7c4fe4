package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.html.Chart;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.TruncatedList;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.NodePoolHistory;
import dev.bellows.simulator.history.NodePurchase;
import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The NodePools of a simulation, as a {@link ChartGroup}. */
final class NodePoolPanel {
    /** As many as theme.css has. */
    private static final int COLOURS = 10;

    private static final int ROWS_SHOWN = 100;

    private NodePoolPanel() {}

    static ChartGroup of(Simulation simulation) {
        NodePoolTables tables = new NodePoolTables(simulation);
        return tables.overview()
                .charts(
                        "Karpenter's NodePools",
                        "The most used first; click one for its charts. Lives are those of the nodes that went.",
                        pool -> List.of(
                                chart("Nodes by instance type", pool, NodePurchase::instanceType),
                                chart("Nodes by capacity type", pool, NodePurchase::capacityType)),
                        pool -> cards(tables, pool));
    }

    private static List<Panel> cards(NodePoolTables tables, NodePoolHistory pool) {
        TruncatedList<NodePoolHistory.Machines> machines = new TruncatedList<>(pool.machines(), ROWS_SHOWN);
        List<Panel> cards = new ArrayList<>();
        cards.add(Panel.TableCard.wide(
                "Machines", "The most used first" + machines.note("machine") + ".", tables.machines(machines.shown())));
        if (!pool.evictions().isEmpty()) {
            TruncatedList<NodePoolHistory.WorkloadEvictions> evictions =
                    new TruncatedList<>(pool.evictions(), ROWS_SHOWN);
            cards.add(Panel.TableCard.wide(
                    "Evictions",
                    "The most evicted first" + evictions.note("workload") + ".",
                    NodePoolTables.evictions(evictions.shown())));
        }
        return cards;
    }

    /** Those beyond the colours are added up. */
    private static Chart chart(String title, NodePoolHistory pool, Function<NodePurchase, String> key) {
        Map<String, List<Curve>> curves = new LinkedHashMap<>();
        pool.machines()
                .forEach(one -> curves.computeIfAbsent(key.apply(one.purchase()), unused -> new ArrayList<>())
                        .add(one.nodes()));
        List<Chart.Plot> plots = new ArrayList<>();
        List<Curve> rest = new ArrayList<>();
        curves.forEach((name, parts) -> {
            if (plots.size() < COLOURS) {
                plots.add(new Chart.Plot(name, "series-" + plots.size(), sum(parts)));
            } else {
                rest.addAll(parts);
            }
        });
        if (!rest.isEmpty()) {
            plots.add(new Chart.Plot(Words.count(curves.size() - COLOURS, "other"), "idle", sum(rest)));
        }
        return new Chart(title, Panel.Scale.STACKED, plots);
    }

    private static Curve sum(List<Curve> curves) {
        return Curve.of(
                curves.get(0).size(),
                step -> curves.stream().mapToDouble(curve -> curve.at(step)).sum());
    }
}
