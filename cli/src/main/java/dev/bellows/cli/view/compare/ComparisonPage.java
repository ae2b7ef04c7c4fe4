package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.html.CellFormats;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.html.ReportPage;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Indicator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** The report of a comparison. */
public final class ComparisonPage {

    private final Comparison comparison;
    private final RankingSection ranking;
    private final Optional<HarmWords> harmMeasure;
    private final String costName;
    private final String harmName;
    private final DoubleFunction<String> harmWords;
    private final DoubleFunction<String> money;
    private final List<String> keys;

    private ComparisonPage(Comparison comparison) {
        this.comparison = comparison;
        ranking = new RankingSection(comparison);
        harmMeasure = HarmWords.of(comparison);
        costName = comparison
                        .baseline()
                        .setting()
                        .scenario()
                        .timeline()
                        .filter(any -> comparison.simulated())
                        .map(timeline -> "Cost over "
                                + AmountFormats.span(
                                        (double) timeline.duration().toSeconds()))
                        .orElse("Cost an hour")
                + CellFormats.currency(
                        comparison.baseline().setting().scenario().prices());
        String waitingName = comparison.simulated() ? "Waiting, pod-seconds" : "Pods that cannot be helped";
        harmName = comparison.harm().map(IndicatorFormats::label).orElse(waitingName);
        harmWords = comparison.harm().map(IndicatorFormats::format).orElse(AmountFormats::mean);
        money = AmountFormats.money(comparison.best().cost().map(Estimate::mean).orElse(0.0));
        keys = comparison.rows().stream()
                .flatMap(row -> row.setting().values().keySet().stream())
                .distinct()
                .toList();
    }

    public static ReportPage of(Comparison comparison) {
        ComparisonPage page = new ComparisonPage(comparison);
        String seeds = comparison.runs() == 1
                ? AmountFormats.seeds(comparison.firstSeed(), 1) + " alone, so the noise is unknown; --runs measures it"
                : "means of " + AmountFormats.seeds(comparison.firstSeed(), comparison.runs()) + " with 95% intervals";
        ReportPage document = new ReportPage(
                "compare",
                comparison.baseline().setting().scenario().name(),
                Words.count(comparison.rows().size(), comparison.simulated() ? "simulated setting" : "planned setting")
                        + " of " + Words.list(page.keys) + " · " + seeds);
        MonthlyOutcome outcome = new MonthlyOutcome(comparison);
        List<String> details = new ArrayList<>();
        if (comparison.rows().size() > 1) {
            details.add(ComparisonVerdict.of(comparison));
        }
        ComparisonVerdict.backtest(comparison).ifPresent(details::add);
        document.conclude(outcome.sentence(), outcome.style(), details);
        document.add(page.figures());
        document.warnOf(comparison.diagnostics());
        page.frontier().ifPresent(document::add);
        page.ranking.panels().forEach(document::add);
        new MeasureSection(comparison.rows(), page.ranking).panels().forEach(document::add);
        comparison
                .rows()
                .forEach(row -> document.creditPrices(row.setting().scenario().prices()));
        return document;
    }

    private Panel figures() {
        Comparison.Row best = comparison.best();
        Comparison.Row leastHarm = harmMeasure.map(HarmWords::contenders).orElse(comparison.rows()).stream()
                .min(Comparator.comparingDouble(row -> row.harm().mean()))
                .orElseThrow();
        List<Panel.Figure> figures = new ArrayList<>();
        figures.add(new Panel.Figure(
                comparison.harm().isPresent() || ComparisonVerdict.hasOtherHarms(comparison)
                        ? costName + " of rank 1"
                        : "Lowest " + lowered(costName),
                cost(best),
                best.cost().isPresent() ? ranking.name(best) : "a node has no price"));
        best.fromBaseline()
                .flatMap(Comparison.Difference::cost)
                .ifPresent(change -> figures.add(new Panel.Figure(
                        "Against the baseline",
                        signed(change),
                        ranking.name(comparison.baseline())
                                + (change.withinNoise() ? "; within the noise" : "")
                                + BacktestNote.mark(comparison.unproven(best)),
                        change.withinNoise() || comparison.unproven(best)
                                ? Style.PLAIN
                                : Style.ofCostChange(change.mean()))));
        figures.add(new Panel.Figure(
                (comparison.simulated() ? "Least " : "Fewest ") + lowered(harmName),
                AmountFormats.estimate(leastHarm.harm(), harmWords),
                ranking.name(leastHarm)));
        figures.add(new Panel.Figure(
                "Unbeaten on both",
                Words.number(comparison.rows().stream()
                        .filter(Comparison.Row::unbeaten)
                        .count()),
                "of " + Words.count(comparison.rows().size(), "setting")));
        return new Panel.Figures(figures);
    }

    private Optional<Panel> frontier() {
        Optional<Indicator.Unit> unit = comparison.harm().map(Indicator::unit);
        int factor = unit.map(known -> switch (known) {
                    case SHARE -> 100;
                    case LATENCY -> 1000;
                    case COUNT, SECONDS, MONEY -> 1;
                })
                .orElse(1);
        String up = harmName
                + unit.map(known -> switch (known) {
                            case SHARE -> ", %";
                            case SECONDS -> ", seconds";
                            case LATENCY -> ", ms";
                            case COUNT, MONEY -> "";
                        })
                        .orElse("");
        List<Panel.Point> points = comparison.rows().stream()
                .filter(row -> harmMeasure.map(harm -> harm.measured(row)).orElse(true))
                .flatMap(row -> row.cost().stream()
                        .map(cost -> new Panel.Point(
                                row.rank(),
                                ranking.name(row),
                                row.unbeaten(),
                                interval(cost, 1),
                                interval(row.harm(), factor))))
                .toList();
        int unpriced = comparison.rows().size() - points.size();
        String note = "Lower and further left is better; the numbers are ranks."
                + (comparison.runs() > 1 ? " Whiskers are 95% intervals." : "")
                + (unpriced > 0
                        ? " " + Words.count(unpriced, "setting", "has", "have") + " no known cost"
                                + (harmMeasure
                                                .flatMap(
                                                        harm -> harm.indicator().outrankedBy())
                                                .isPresent()
                                        ? " or latency"
                                        : "")
                                + ", and no dot."
                        : "");
        String title = "Cost against "
                + comparison
                        .harm()
                        .map(IndicatorFormats::noun)
                        .orElse(comparison.simulated() ? "waiting" : "pods that cannot be helped");
        return points.isEmpty() ? Optional.empty() : Optional.of(new Panel.Frontier(title, note, costName, up, points));
    }

    private String cost(Comparison.Row row) {
        return row.cost().map(known -> AmountFormats.estimate(known, money)).orElse(CellFormats.UNKNOWN);
    }

    private String signed(Estimate change) {
        return (change.mean() > 0 ? "+" : "") + AmountFormats.estimate(change, money);
    }

    private static String lowered(String label) {
        return Character.toLowerCase(label.charAt(0)) + label.substring(1);
    }

    /** Neither measure can be negative, though the interval of a few seeds can reach below 0. */
    private static Panel.Interval interval(Estimate estimate, int factor) {
        return new Panel.Interval(
                factor * estimate.mean(),
                factor * Math.max(0, estimate.low().orElse(estimate.mean())),
                factor * estimate.high().orElse(estimate.mean()));
    }
}
