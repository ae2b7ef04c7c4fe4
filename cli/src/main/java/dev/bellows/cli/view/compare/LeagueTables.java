package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.League;
import dev.bellows.scenarios.study.League.Outcome;
import dev.bellows.scenarios.study.League.Result;
import dev.bellows.scenarios.study.League.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The tables of a league, which the terminal and the report share. */
final class LeagueTables {
    private static final int ROOM_FOR_A_VALUE = 22;

    private final League league;
    private final SettingNames names;
    private final List<String> keys;
    private final List<String> labels;

    LeagueTables(League league) {
        this.league = league;
        this.names = new SettingNames(league);
        this.keys = List.copyOf(league.baseline().values().keySet());
        this.labels = KeyLabels.of(keys);
    }

    Table ranking(List<Row> rows) {
        Table table = new Table().number("Rank");
        labels.forEach(label -> table.text(label, ROOM_FOR_A_VALUE));
        table.number("Mean cost")
                .number("Over")
                .number("Worst")
                .number("Losses")
                .number("Serves less");
        table.number("Slower").number("Waiting").number("Evictions").text("Worst on");
        Row baseline = league.baseline();
        for (Row row : rows) {
            boolean rival = row.given() != 0;
            List<String> cells = new ArrayList<>(List.of(Integer.toString(row.rank())));
            cells.addAll(names.cells(row.values()));
            cells.add(rival ? ratio(row.costRatio()) : "baseline");
            cells.add(
                    anyLeftOut()
                            ? row.compared().size() + " of " + row.results().size()
                            : "");
            cells.add(rival ? row.worst().map(worst -> ratio(worst.costRatio())).orElse("-") : "");
            cells.add(rival ? Words.number(row.count(Outcome.LOSS)) : "");
            cells.add(anyServesLess() ? Words.number(row.servesLess()) : "");
            cells.add(rival && anySlower() ? Words.number(row.slower()) : "");
            cells.add(rival && anySimulated() ? total(row.waiting(), baseline.waiting()) : "");
            cells.add(rival ? total(row.evictions(), baseline.evictions()) : "");
            cells.add(rival ? row.worst().map(Result::scenario).orElse("") : "");
            table.row(row.rank() > 1 ? Style.PLAIN : row.costRatio().orElse(1) > 1 ? Style.STRONG : Style.GOOD, cells);
        }
        return table;
    }

    /** A row for each scenario and setting. */
    Table results() {
        Table table = new Table().text("Scenario");
        labels.forEach(label -> table.text(label, ROOM_FOR_A_VALUE));
        table.number("Cost")
                .text("")
                .number("Ratio")
                .number("Waiting")
                .number("Evictions")
                .number("Stuck")
                .text("Outcome");
        for (int index = 0; index < league.scenarios().size(); index++) {
            League.Entry scenario = league.scenarios().get(index);
            boolean simulated = scenario.duration().isPresent();
            for (Row row : league.rows()) {
                Result result = row.results().get(index);
                double cost = result.cost().orElse(0);
                List<String> cells = new ArrayList<>(List.of(scenario.name()));
                cells.addAll(names.cells(row.values()));
                cells.add(result.cost().isPresent() ? AmountFormats.money(cost).apply(cost) : "unknown");
                cells.add(result.cost().isPresent() ? scenario.currency().orElse("") + (simulated ? "" : "/h") : "");
                cells.add(ratio(result.costRatio()));
                cells.add(simulated ? AmountFormats.mean(result.waiting()) : "");
                cells.add(AmountFormats.mean(result.evictions()));
                cells.add(result.unschedulablePods() > 0 ? AmountFormats.mean(result.unschedulablePods()) : "");
                cells.add((row.given() == 0 ? "baseline" : word(result.outcome()))
                        + (result.servesLess() ? ", serves less" : "")
                        + (result.slower() ? ", slower" : ""));
                table.row(result.outcome() == Outcome.LOSS ? Style.BAD : Style.PLAIN, cells);
            }
        }
        return table;
    }

    Table legend() {
        Table table = new Table().text("").prose("");
        KeyLabels.explain(keys, table);
        names.aliases().forEach(alias -> table.row(Style.FAINT, alias.shown(), alias.key() + "=" + alias.value()));
        table.row(Style.FAINT, "Mean cost", "the geometric mean of each scenario's cost over the baseline's");
        if (anyLeftOut()) {
            table.row(Style.FAINT, "Over", "the scenarios in the mean; a cost that is 0 or unknown gives no ratio");
        }
        table.row(Style.FAINT, "Losses", "scenarios where it serves less than the baseline, or as much for more money");
        if (anyServesLess()) {
            table.row(
                    Style.FAINT,
                    "Serves less",
                    "scenarios with more stuck pods or lost work than another setting; the fewest rank first");
        }
        if (anySlower()) {
            table.row(Style.FAINT, "Slower", "scenarios with notably more latency or pod wait than the baseline");
        }
        table.row(
                Style.FAINT,
                "Totals",
                (anySimulated() ? "waiting and evictions" : "evictions") + " in all, over the baseline's");
        table.row(Style.FAINT, "Runs", runs());
        return table;
    }

    /** Such as "3 simulations and 1 plan, each on 5 seeds". */
    String runs() {
        long simulated = league.scenarios().stream()
                .filter(one -> one.duration().isPresent())
                .count();
        long planned = league.scenarios().size() - simulated;
        List<String> kinds = new ArrayList<>();
        if (simulated > 0) {
            kinds.add(Words.count(simulated, "simulation"));
        }
        if (planned > 0) {
            kinds.add(Words.count(planned, "plan"));
        }
        return Words.list(kinds) + " of each setting, on " + Words.count(league.runs(), "seed");
    }

    static String word(Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT);
    }

    private static String ratio(OptionalDouble ratio) {
        return ratio.isPresent() ? Words.fixed(ratio.getAsDouble(), 3) : "-";
    }

    private static String total(double own, double baseline) {
        return baseline > 0
                ? Words.fixed(own / baseline, 2)
                : own > 0 ? AmountFormats.mean(own) + " against 0" : "none";
    }

    private boolean anyLeftOut() {
        return league.rows().stream()
                .anyMatch(row -> row.compared().size() < row.results().size());
    }

    private boolean anyServesLess() {
        return league.rows().stream().anyMatch(row -> row.servesLess() > 0);
    }

    private boolean anySlower() {
        return league.rows().stream().anyMatch(row -> row.slower() > 0);
    }

    private boolean anySimulated() {
        return league.scenarios().stream().anyMatch(one -> one.duration().isPresent());
    }
}
