package dev.bellows.cli.view.simulate;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Series;
import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What happened when: sparklines of nodes and pending pods, and the resizes with their reasons. */
final class TimelineSection {
    private static final int COLUMNS = 60;
    private static final int RESIZES_SHOWN = 12;
    private static final int STREAK_GAP_SECONDS = 60;
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final char NOTHING = '·';

    private final Simulation simulation;
    private final TextPage page;

    TimelineSection(Simulation simulation, TextPage page) {
        this.simulation = simulation;
        this.page = page;
    }

    /** Of all groups. */
    static double nodes(Series.Sample sample) {
        return sample.nodes().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** The group, or the NodePool with what it bought. */
    static String subject(Change change) {
        return change.nodeGroup()
                + change.purchase()
                        .map(one -> " (" + one.instanceType() + ", " + one.capacityType() + ")")
                        .orElse("");
    }

    void write() {
        if (simulation.series().samples().size() > 1) {
            sparklines();
        }
        resizes();
    }

    private void sparklines() {
        Table table = new Table().text("").text("").text("");
        sparkline(table, "Nodes in groups", TimelineSection::nodes);
        sparkline(table, "Pending pods", Series.Sample::mostPending);
        String end = AmountFormats.span((double) simulation.durationSeconds());
        table.row(Style.FAINT, "", "0" + " ".repeat(COLUMNS - 1 - end.length()) + end, "");
        page.heading(Style.STRONG, "Over time");
        page.table(1, table);
    }

    /** A column shows the peak of its time, so that a short burst is not lost. */
    private void sparkline(Table table, String name, ToDoubleFunction<Series.Sample> figure) {
        double[] columns = new double[COLUMNS];
        long duration = simulation.durationSeconds();
        for (Series.Sample sample : simulation.series().samples()) {
            long end =
                    Math.min(duration, sample.atSeconds() + simulation.series().stepSeconds());
            for (long column = sample.atSeconds() * COLUMNS / duration; column * duration < end * COLUMNS; column++) {
                columns[(int) column] = Math.max(columns[(int) column], figure.applyAsDouble(sample));
            }
        }
        double peak = Arrays.stream(columns).max().orElse(0);
        StringBuilder line = new StringBuilder();
        for (double value : columns) {
            line.append(value <= 0 ? NOTHING : BARS.charAt((int) Math.ceil(value / peak * BARS.length()) - 1));
        }
        table.row(Style.PLAIN, name, line.toString(), peak == 0 ? "none" : "up to " + Words.fixed(Math.ceil(peak), 0));
    }

    private void resizes() {
        List<Change> changes = simulation.changes();
        if (changes.isEmpty()) {
            page.heading(Style.STRONG, "No node group was resized");
            return;
        }
        page.heading(Style.STRONG, Words.count(changes.size(), "resize") + ": " + totals(changes));
        Table table = new Table()
                .number("At")
                .text("Node group")
                .number("Nodes")
                .text("Reason")
                .prose("Detail");
        List<List<Change>> streaks = streaks(changes);
        List<List<Change>> shown = page.shown(streaks, RESIZES_SHOWN);
        for (List<Change> streak : shown) {
            Change first = streak.get(0);
            long delta = streak.stream().mapToLong(Change::delta).sum();
            String until = AmountFormats.moment(streak.get(streak.size() - 1).atSeconds());
            table.row(
                    Style.PLAIN,
                    AmountFormats.moment(first.atSeconds()),
                    subject(first),
                    (delta > 0 ? "+" : "") + Words.number(delta),
                    first.reason().toString(),
                    first.detail() + (streak.size() > 1 ? " (" + streak.size() + " steps, until " + until + ")" : ""));
        }
        page.table(1, table);
        int left = changes.size() - shown.stream().mapToInt(List::size).sum();
        if (left > 0) {
            page.paragraph(1, Style.FAINT, TextPage.rest(left, "resize"));
        }
    }

    /** Drains go one node at a time, and a line for each would crowd out the rest. */
    private List<List<Change>> streaks(List<Change> changes) {
        List<List<Change>> streaks = new ArrayList<>();
        for (int index = 0; index < changes.size(); index++) {
            if (index == 0 || page.explains() || !continues(changes.get(index - 1), changes.get(index))) {
                streaks.add(new ArrayList<>());
            }
            streaks.get(streaks.size() - 1).add(changes.get(index));
        }
        return streaks;
    }

    private static boolean continues(Change before, Change next) {
        return next.delta() < 0
                && next.reason() == before.reason()
                && subject(next).equals(subject(before))
                && next.detail().equals(before.detail())
                && next.atSeconds() - before.atSeconds() <= STREAK_GAP_SECONDS;
    }

    private static String totals(List<Change> changes) {
        long added = changes.stream()
                .mapToLong(change -> Math.max(0, change.delta()))
                .sum();
        long removed = changes.stream()
                .mapToLong(change -> Math.max(0, -change.delta()))
                .sum();
        long refused = changes.stream()
                .filter(change -> change.reason() == Change.Reason.REFUSED)
                .count();
        return Words.count(added, "node") + " added, " + Words.number(removed) + " removed"
                + (refused > 0 ? ", " + Words.count(refused, "request") + " refused" : "");
    }
}
