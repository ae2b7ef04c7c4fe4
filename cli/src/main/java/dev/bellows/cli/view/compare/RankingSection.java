package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Comparison.Difference;
import dev.bellows.scenarios.study.Comparison.Row;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** The settings in order of rank, and the legend to their table. */
final class RankingSection {
    private static final int ROWS_SHOWN = 20;

    private static final int ROOM_FOR_A_VALUE = 22;

    private final Comparison comparison;
    private final SettingNames names;
    private final List<String> keys;
    private final List<String> labels;
    private final DoubleFunction<String> money;

    RankingSection(Comparison comparison) {
        this.comparison = comparison;
        this.names = new SettingNames(comparison);

        this.keys = List.copyOf(comparison.baseline().setting().values().keySet());
        this.labels = KeyLabels.of(keys);
        this.money = comparison.simulated()
                ? AmountFormats.money(
                        comparison.best().cost().map(Estimate::mean).orElse(0.0))
                : hourly -> Money.hourly(OptionalDouble.of(hourly));
    }

    /** Returns the settings that it showed. The unbeaten ones and the baseline are among them, wherever they rank. */
    List<Row> write(TextPage page) {
        int first = page.shown(comparison.rows(), ROWS_SHOWN).size();
        List<Row> shown = comparison.rows().stream()
                .filter(row -> row.rank() <= first || row.unbeaten() || row.given() == 0)
                .toList();
        page.gap();
        page.table(1, ranking(shown));
        if (shown.size() < comparison.rows().size()) {
            page.paragraph(1, Style.FAINT, TextPage.rest(comparison.rows().size() - shown.size(), "setting"));
        }
        return shown;
    }

    void writeLegend(TextPage page) {
        // Only a numbered value says nothing without its text.
        List<SettingNames.Alias> aliases = names.aliases().stream()
                .filter(alias -> page.explains() || alias.numbered())
                .toList();
        page.gap();
        page.table(1, aliases(page.shown(aliases, ROWS_SHOWN)));
        page.more(1, aliases, ROWS_SHOWN, "value");
        page.gap();
        page.table(1, legend());
    }

    /** The text of each value that the ranking shows only as a number. */
    Table numberedValues() {
        return aliases(
                names.aliases().stream().filter(SettingNames.Alias::numbered).toList());
    }

    List<Panel> panels() {
        String note = "Ranked " + ComparisonVerdict.order(comparison) + ". A * marks the unbeaten settings."
                + (comparison.runs() > 1
                        ? " Differences are taken seed by seed, so they can be sure where whiskers overlap."
                        : "");
        List<Panel> panels = new ArrayList<>();
        panels.add(Panel.TableCard.wide("Ranking", note, ranking(comparison.rows())));
        panels.add(Panel.TableCard.wide("How to read the ranking", "", legend()));
        Panel.TableCard.unlessEmpty("The values in full", "", aliases(names.aliases()))
                .ifPresent(panels::add);
        return panels;
    }

    /** A setting by its values. */
    String name(Row row) {
        return String.join(" · ", names.values(row));
    }

    Table ranking(List<Row> rows) {
        Table table = new Table().number("Rank").text("");
        labels.forEach(label -> table.text(label, ROOM_FOR_A_VALUE));
        if (comparison.simulated()) {
            table.number("Cost")
                    .text("")
                    .number("Change")
                    .number("Against rank 1")
                    .reportOnly()
                    .number(comparison.harm().map(Indicator::label).orElse(""))
                    .text("")
                    .reportOnly()
                    .number("Waiting")
                    .text("")
                    .number("99% within")
                    .reportOnly()
                    .number("Evictions")
                    .number("Stuck");
        } else {
            table.number("Per hour")
                    .text("")
                    .number("Change")
                    .number("Against rank 1")
                    .reportOnly()
                    .number("Per month")
                    .number("Removed")
                    .number("Stuck");
        }
        table.text("Against the row above");
        rows.forEach(row -> table.row(style(row), cells(row)));
        return table;
    }

    /** Only what costs less than the baseline is green. */
    private Style style(Row row) {
        boolean cheaper = row.fromBaseline()
                .flatMap(Difference::cost)
                .filter(change -> change.mean() < 0)
                .isPresent();
        return !row.unbeaten() ? Style.PLAIN : cheaper && !comparison.unproven(row) ? Style.GOOD : Style.STRONG;
    }

    /** What tells the settings apart, and their cost. */
    IndicatorTable valuesAndCost(List<Row> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> Stream.concat(names.values(row).stream(), Stream.of(cost(row)))
                        .toList())
                .toList();
        return new IndicatorTable(
                "", Stream.concat(labels.stream(), Stream.of("Cost")).toList(), cells);
    }

    private String cost(Row row) {
        return row.cost().map(cost -> money.apply(cost.mean())).orElse("unknown");
    }

    private List<String> cells(Row row) {
        List<String> cells = new ArrayList<>(List.of(Integer.toString(row.rank()), row.unbeaten() ? "*" : ""));
        cells.addAll(names.cells(row.setting().values()));
        cells.add(cost(row));
        cells.add(row.cost().map(cost -> AmountFormats.margin(cost, money)).orElse(""));
        cells.add(change(row) + BacktestNote.mark(comparison.unproven(row)));
        cells.add(row.fromBest()
                .flatMap(Difference::cost)
                .map(more -> (more.mean() > 0 ? "+" : "") + AmountFormats.estimate(more, money))
                .orElse(""));
        if (row.summary().isPresent()) {
            Summary summary = row.summary().get();
            cells.add(HarmWords.of(comparison).map(harm -> harm.amount(row)).orElse(""));
            cells.add(comparison
                    .harm()
                    .map(harm -> AmountFormats.margin(row.harm(), IndicatorFormats.format(harm)))
                    .orElse(""));
            cells.add(AmountFormats.mean(row.waiting().mean()));
            cells.add(AmountFormats.margin(row.waiting(), AmountFormats::mean));
            cells.add(AmountFormats.span(summary.waitP99().mean()));
            cells.add(Words.fixed(summary.evictions().mean(), evictionDecimals()));
        } else {
            cells.add(Money.ofMonth(row.monthlyCost()));
            cells.add(row.removableCost()
                    .filter(cost -> cost.mean() > 0)
                    .map(cost -> money.apply(cost.mean()))
                    .orElse(""));
        }
        cells.add(anyStuck() ? AmountFormats.mean(stuck(row)) : "");
        cells.add(row.fromAbove().map(RankingSection::noise).orElse(""));
        return cells;
    }

    private int evictionDecimals() {
        boolean whole = comparison.rows().stream()
                .flatMap(row -> row.summary().stream())
                .allMatch(summary -> summary.evictions().mean() % 1 == 0);
        return whole ? 0 : 1;
    }

    private static double stuck(Row row) {
        return row.summary().map(Summary::unschedulable).orElse(row.waiting()).mean();
    }

    private boolean anyStuck() {
        return comparison.rows().stream().anyMatch(row -> stuck(row) > 0);
    }

    private String change(Row row) {
        if (row.given() == 0) {
            return "baseline";
        }
        double base = comparison.baseline().cost().map(Estimate::mean).orElse(0.0);
        return row.fromBaseline()
                .flatMap(Difference::cost)
                .map(Estimate::mean)
                .map(more ->
                        (more > 0 ? "+" : "") + (base > 0 ? AmountFormats.percent(more / base) : money.apply(more)))
                .orElse("");
    }

    private static String noise(Difference gap) {
        if (gap.cost().isEmpty()) {
            return "";
        }
        Estimate cost = gap.cost().get();
        if (ComparisonVerdict.isZero(cost)
                && ComparisonVerdict.isZero(gap.waiting())
                && ComparisonVerdict.isZero(gap.harm())) {
            return "the same";
        }
        if (cost.withinNoise() && gap.harm().withinNoise()) {
            return "within the noise";
        }
        if (ComparisonVerdict.isZero(cost)) {
            return "the same cost";
        }
        return cost.withinNoise() ? "cost within the noise" : "";
    }

    Table legend() {
        Table table = new Table().text("").prose("");
        KeyLabels.explain(keys, table);
        if (comparison.best().unbeaten()) {
            table.row(
                    Style.FAINT,
                    "*",
                    "nothing else beats it on both cost and "
                            + comparison
                                    .harm()
                                    .map(IndicatorFormats::noun)
                                    .orElse(comparison.simulated() ? "waiting" : "pods helped"));
        }
        if (comparison.harm().isPresent() || ComparisonVerdict.hasOtherHarms(comparison)) {
            table.row(Style.FAINT, "Rank", ComparisonVerdict.order(comparison));
        }
        comparison
                .baseline()
                .setting()
                .scenario()
                .timeline()
                .ifPresentOrElse(
                        timeline -> table.row(
                                Style.FAINT,
                                "Totals",
                                "over "
                                        + AmountFormats.span(
                                                (double) timeline.duration().toSeconds())
                                        + "; waiting is in pod-seconds"),
                        () -> table.row(
                                Style.FAINT,
                                "Plans",
                                "the whole cluster once scale-down has settled; add --duration to compare over time"));
        if (anyStuck()) {
            table.row(Style.FAINT, "Stuck", "pods that no scale-up would help");
        }
        String seeds = AmountFormats.seeds(comparison.firstSeed(), comparison.runs());
        table.row(
                Style.FAINT,
                "Runs",
                comparison.runs() == 1
                        ? seeds + " only, so noise cannot be judged; add --runs 5"
                        : "means over " + seeds
                                + (anyMargin() ? ", ± their 95% confidence intervals" : ", which all agree"));
        List<String> prices = comparison.rows().stream()
                .flatMap(row -> PriceNote.words(row.setting().scenario().prices()).stream())
                .distinct()
                .toList();
        if (!prices.isEmpty()) {
            table.row(Style.FAINT, "Prices", Words.list(prices));
        }
        return table;
    }

    private Table aliases(List<SettingNames.Alias> aliases) {
        Table table = new Table().text("").text("", ROOM_FOR_A_VALUE).prose("");
        for (SettingNames.Alias alias : aliases) {
            table.row(
                    Style.FAINT,
                    keys.size() > 1 ? labels.get(keys.indexOf(alias.key())) : "",
                    alias.shown(),
                    alias.value());
        }
        return table;
    }

    private boolean anyMargin() {
        return comparison.rows().stream()
                .flatMap(row -> Stream.concat(row.cost().stream(), Stream.of(row.waiting(), row.harm())))
                .anyMatch(estimate -> estimate.margin().orElse(0) > 0);
    }
}
