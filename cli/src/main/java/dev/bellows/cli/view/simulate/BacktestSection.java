package dev.bellows.cli.view.simulate;

import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.Chart;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.html.EventLog;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Recorded against simulated nodes, for the terminal and the report. */
record BacktestSection(Backtest backtest, Simulation simulation) {
    private static final int MAX_GROUPS = 10;

    void write(TextPage page) {
        page.heading(Style.STRONG, "Backtest");
        sentences().forEach(sentence -> page.paragraph(1, Style.PLAIN, sentence));
        if (!backtest.groups().isEmpty()) {
            page.gap();
            page.table(1, table(page.shown(groups(), MAX_GROUPS)));
            page.more(1, groups(), MAX_GROUPS, "group");
        }
    }

    /** The error, and where the sides part. */
    List<String> sentences() {
        List<String> sentences = new ArrayList<>(List.of(BacktestViews.sentence(backtest) + "."));
        backtest.parting().ifPresent(parting -> {
            sentences.add("They first part at " + simulation.start().plusSeconds(parting.atSeconds()) + " in "
                    + name(parting.nodeGroup()) + ", with " + Words.count(parting.recordedNodes(), "node")
                    + " recorded and " + Words.number(parting.simulatedNodes()) + " simulated.");
            parting.causes().forEach(cause -> sentences.add("Likely cause: " + cause + "."));
        });
        return sentences;
    }

    ChartGroup charts() {
        return new ChartGroup(
                "Recorded against simulated nodes",
                BacktestViews.sentence(backtest) + ".",
                "Partings",
                table(groups()),
                groups().stream().map(this::charted).toList());
    }

    private ChartGroup.Charted charted(Backtest.Group group) {
        Chart nodes = new Chart(
                "Nodes",
                Panel.Scale.COUNT,
                new Chart.Plot("recorded", "series-2", group.recorded()).asDashed(),
                new Chart.Plot("simulated", "series-0", group.simulated()));
        return new ChartGroup.Charted(
                name(group.name()),
                List.of(nodes),
                List.of(),
                backtest.parting().stream()
                        .filter(parting -> parting.nodeGroup().equals(group.name()))
                        .map(parting -> new EventLog.Event(
                                parting.atSeconds(),
                                EventLog.Trend.TROUBLE,
                                "First parting",
                                name(group.name()),
                                String.join("; ", parting.causes())))
                        .toList());
    }

    /** Those that differ most come first. */
    private List<Backtest.Group> groups() {
        return backtest.groups().stream()
                .sorted(Comparator.comparingDouble(
                        group -> -Math.abs(group.simulatedNodeHours() - group.recordedNodeHours())))
                .toList();
    }

    private static Table table(List<Backtest.Group> groups) {
        Table table =
                new Table().text("Node group").number("Recorded node-hours").number("Simulated");
        groups.forEach(group -> table.row(
                Style.PLAIN,
                name(group.name()),
                Words.fixed(group.recordedNodeHours(), 1),
                Words.fixed(group.simulatedNodeHours(), 1)));
        return table;
    }

    private static String name(Optional<String> group) {
        return group.orElse(CellFormats.NO_GROUP);
    }
}
