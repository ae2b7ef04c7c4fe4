package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Page;
import dev.bellows.cli.render.Style;
import dev.bellows.cli.render.Table;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.WorkloadHistory.Advice;
import java.util.List;

/** What became of the demand, and what the pod autoscalers did about it. */
final class DemandSection {
    private static final int ADVISED_SHOWN = 3;

    private DemandSection() {}

    static void write(Simulation simulation, Page page) {
        Roster<WorkloadHistory> roster = Workloads.roster(simulation);
        RosterSection<WorkloadHistory> section = new RosterSection<>(roster, page);
        section.tables();
        List<WorkloadHistory> advised = roster.members().stream()
                .filter(one -> !one.recommenders().isEmpty())
                .toList();
        page.shown(advised, ADVISED_SHOWN).forEach(one -> recommenders(one, page));
        page.more(1, advised, ADVISED_SHOWN, "advised workload");
        section.scalings();
    }

    private static void recommenders(WorkloadHistory history, Page page) {
        page.heading(Style.STRONG, "Recommenders of " + Workloads.name(history));
        Table table = new Table();
        // A reason is too long for the room that the other columns leave, so the reasons have a table of their own.
        List<Column<Advice>> figures = Workloads.ADVICE.subList(0, Workloads.ADVICE.size() - 1);
        figures.forEach(column -> column.addTo(table));
        Table reasons = new Table().text("").prose("");
        for (Advice advice : history.recommenders()) {
            table.row(advice.acting() ? Style.GOOD : Style.PLAIN, Column.cells(figures, advice));
            if (!advice.lastReason().isEmpty()) {
                reasons.row(Style.PLAIN, advice.name() + ":", advice.lastReason());
            }
        }
        page.table(1, table);
        page.gap();
        page.table(1, reasons);
        String caveat = Workloads.caveat(history);
        if (!caveat.isEmpty()) {
            page.paragraph(1, Style.FAINT, caveat);
        }
    }
}
