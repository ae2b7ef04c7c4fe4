package dev.bellows.cli.view.diff;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Outline;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.CostDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The report of what a change costs: the answer and the money, and then the sections of the text. */
public final class DiffPage {
    private DiffPage() {}

    public static ReportPage of(DiffReport report) {
        CostDiff diff = report.diff();
        DiffWords words = new DiffWords(report);
        ReportPage document = new ReportPage("diff", report.scenario(), Words.capitalized(words.method()));
        List<String> details = new ArrayList<>();
        if (report.hourlyDelta().isEmpty()) {
            details.add("The cost is " + words.cost() + ".");
        }
        BacktestNote.sentence(diff.backtest(), diff.unproven()).ifPresent(details::add);
        words.spareRoom().ifPresent(room -> details.add("It " + room + "."));
        words.rolloutPeak().ifPresent(peak -> details.add("The rollout " + peak + "."));
        words.unseenRollouts().ifPresent(gap -> details.add(Words.capitalized(gap) + "."));
        int cramped = words.crampedRollouts().size();
        if (cramped > 0) {
            details.add(Words.count(cramped, "rollout", "has", "have") + " too little room to surge.");
        }
        document.conclude(words.answerByTheMonth(), diff.newlyStuckPods() > 0 ? Style.BAD : style(report), details);
        document.add(figures(report));
        document.warnOf(diff.diagnostics());
        Outline.of(Detail.FULL, page -> DiffText.write(report, page)).stream()
                .skip(1)
                .forEach(section -> document.add(Panel.Article.of(section)));
        document.creditPrices(report.prices());
        return document;
    }

    private static Style style(DiffReport report) {
        return report.diff().withinNoise() || report.diff().unproven()
                ? Style.PLAIN
                : Style.ofCostChange(report.hourlyDelta().orElse(0));
    }

    private static Panel figures(DiffReport report) {
        CostDiff diff = report.diff();
        int stuck = diff.newlyStuckPods();
        return new Panel.Figures(List.of(
                change(report),
                CellFormats.monthly(
                        "Before, a month",
                        diff.before().hourlyCost(),
                        diff.before().monthlyCost(),
                        report.prices(),
                        Style.PLAIN),
                CellFormats.monthly(
                        "After, a month",
                        diff.after().hourlyCost(),
                        diff.after().monthlyCost(),
                        report.prices(),
                        Style.PLAIN),
                new Panel.Figure(
                        "Nodes after",
                        AmountFormats.mean(diff.after().nodes()),
                        AmountFormats.mean(diff.before().nodes()) + " before"),
                new Panel.Figure(
                        "Newly without a node", Words.number(stuck), "pods", stuck > 0 ? Style.BAD : Style.PLAIN)));
    }

    private static Panel.Figure change(DiffReport report) {
        OptionalDouble delta = report.hourlyDelta();
        Panel.Figure plain = CellFormats.monthly(
                "Change a month", delta, report.diff().monthlyDelta(), report.prices(), style(report));
        String sign = delta.orElse(0) > 0 ? "+" : "";
        boolean noise = delta.orElse(0) != 0 && report.diff().withinNoise();
        return new Panel.Figure(
                plain.label(),
                sign + plain.value(),
                (noise ? "within the noise" : sign + plain.note())
                        + BacktestNote.mark(report.diff().unproven()),
                plain.style());
    }
}
