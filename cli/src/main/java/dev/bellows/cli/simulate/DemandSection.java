package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Page;
import dev.bellows.cli.render.Style;
import dev.bellows.cli.render.Table;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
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
        int last = Workloads.ADVICE.size() - 1;
        Workloads.ADVICE.subList(0, last).forEach(column -> column.addTo(table));
        table.prose(Workloads.ADVICE.get(last).header());
        history.recommenders()
                .forEach(advice ->
                        table.row(advice.acting() ? Style.GOOD : Style.PLAIN, Column.cells(Workloads.ADVICE, advice)));
        page.table(1, table);
    }
}
