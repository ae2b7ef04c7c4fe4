package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.plan.UnschedulableSection;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.CostDiff;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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
        words.unseenRollouts().ifPresent(text -> facts.row(Style.PLAIN, "Unseen:", text));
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
        Map<Boolean, List<Unschedulable>> ofDaemonSets = diff.newlyUnschedulable().stream()
                .collect(Collectors.partitioningBy(
                        stuck -> stuck.workload().kind().equals(Ref.DAEMON_SET)));
        new UnschedulableSection(
                        ofDaemonSets.getOrDefault(false, List.of()),
                        diff.after().plan().nodeGroups().size(),
                        report.groupNoun())
                .write(page);
        faults(
                "DaemonSets that have no room",
                ofDaemonSets.getOrDefault(true, List.of()).stream()
                        .map(stuck -> Words.kindAndName(stuck.workload()) + " does not fit on "
                                + Words.count(stuck.pods(), "node") + ", and no autoscaler makes room for it")
                        .toList(),
                "DaemonSet",
                page);
        faults("Rollouts whose surge has no room", words.crampedRollouts(), "rollout", page);
    }

    private static void faults(String heading, List<String> sentences, String noun, TextPage page) {
        if (!sentences.isEmpty()) {
            page.heading(Style.BAD, heading);
            page.shown(sentences, ROWS_SHOWN).forEach(sentence -> page.paragraph(1, Style.PLAIN, sentence));
            page.more(1, sentences, ROWS_SHOWN, noun);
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
