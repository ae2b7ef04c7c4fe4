package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.plan.UnschedulableSection;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.study.CostDiff;
import java.util.List;

/** {@code bellows diff} for a person: the answer, the nodes, the workloads, and what is newly stuck. */
public final class DiffText {
    private static final int ROWS_SHOWN = 12;

    private DiffText() {}

    public static void write(DiffReport report, TextPage page) {
        CostDiff diff = report.diff();
        DiffWords words = new DiffWords(report);
        page.heading(diff.newlyStuckPods() > 0 ? Style.BAD : Style.STRONG, words.answer());
        page.gap();
        Table facts = new Table().text("").prose("");
        facts.row(Style.PLAIN, "Cost:", words.cost());
        diff.backtest()
                .ifPresent(
                        backtest -> facts.row(Style.PLAIN, "Backtest:", BacktestNote.words(backtest, diff.unproven())));
        words.spareRoom().ifPresent(text -> facts.row(Style.PLAIN, "Room:", text));
        words.rolloutPeak().ifPresent(text -> facts.row(Style.PLAIN, "Rollout:", text));
        facts.row(Style.FAINT, "Method:", words.method());
        PriceNote.words(report.prices()).ifPresent(text -> facts.row(Style.FAINT, "Prices:", text));
        page.table(1, facts);

        section(
                diff.duration().isPresent() ? "Nodes, on average" : "Nodes",
                DiffTables.nodes(report),
                report.groupNoun(),
                page);
        if (diff.workloads().isEmpty()) {
            page.heading(Style.PLAIN, "No workload changes its replicas or its pods.");
        }
        section("Workloads that change", DiffTables.workloads(diff), "workload", page);
        report.payers().ifPresent(payers -> payers.write(page));
        new UnschedulableSection(
                        diff.newlyUnschedulable(),
                        diff.after().plan().nodeGroups().size(),
                        report.groupNoun())
                .write(page);
        List<String> cramped = words.crampedRollouts();
        if (!cramped.isEmpty()) {
            page.heading(Style.BAD, "Rollouts whose surge has no room");
            page.shown(cramped, ROWS_SHOWN).forEach(sentence -> page.paragraph(1, Style.PLAIN, sentence));
            page.more(1, cramped, ROWS_SHOWN, "rollout");
        }
    }

    private static void section(String heading, Table table, String noun, TextPage page) {
        if (!table.rows().isEmpty()) {
            page.heading(Style.STRONG, heading);
            page.table(1, table.firstRows(page.shown(table.rows(), ROWS_SHOWN).size()));
            page.more(1, table.rows(), ROWS_SHOWN, noun);
        }
    }
}
