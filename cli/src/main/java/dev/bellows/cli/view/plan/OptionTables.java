package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A round's options side by side. */
final class OptionTables {
    private static final int DECIMALS = 4;

    private final RankedOptions ranking;
    private final List<RankedOptions.Ranked> options;

    OptionTables(RankedOptions ranking, List<RankedOptions.Ranked> shown) {
        this.ranking = ranking;
        this.options = shown;
    }

    /** What each option adds and costs, and each expander's score of it. */
    Table overview(GroupMachines machines) {
        Table table = new Table()
                .text("Option")
                .text("Node size")
                .number("Nodes")
                .number("Pods")
                .number("Per hour")
                .number("Per month");
        List<List<String>> scores = new ArrayList<>();
        for (Selection.Step step : ranking.round().steps()) {
            // The random expander scores every option alike.
            if (!BuiltInExpander.named(step.expander()).equals(Optional.of(BuiltInExpander.RANDOM))) {
                table.number(step.expander());
                scores.add(column(step, Score::value));
            }
        }
        table.text("");
        for (int index = 0; index < options.size(); index++) {
            RankedOptions.Ranked ranked = options.get(index);
            Round.Option option = ranked.option();
            List<String> cells = new ArrayList<>(List.of(
                    ranked.group(),
                    machines.size(ranked.group()),
                    Words.number(option.nodeCount()),
                    Words.number(option.podCount()),
                    Money.hourly(option.hourlyCost()),
                    Money.ofMonth(option.monthlyCost())));
            for (List<String> column : scores) {
                cells.add(column.get(index));
            }
            cells.add(outcome(ranked));
            table.row(style(index), cells);
        }
        return table;
    }

    /** The parts of one expander's scores, if they have any. */
    Optional<Table> parts(Selection.Step step) {
        Set<String> names = new LinkedHashSet<>();
        step.scores().values().forEach(score -> names.addAll(score.parts().keySet()));
        if (names.isEmpty()) {
            return Optional.empty();
        }
        Table table = new Table().text(step.expander());
        List<List<String>> columns = new ArrayList<>();
        columns.add(options.stream().map(RankedOptions.Ranked::group).toList());
        for (String name : names) {
            table.number(name);
            columns.add(column(step, score -> score.parts().get(name)));
        }
        table.number("score");
        columns.add(column(step, Score::value));
        for (int index = 0; index < options.size(); index++) {
            int row = index;
            table.row(
                    style(row), columns.stream().map(column -> column.get(row)).toList());
        }
        return Optional.of(table);
    }

    /** One figure per option, with decimals unless all are whole. */
    private List<String> column(Selection.Step step, Function<Score, @Nullable Double> figure) {
        List<Optional<Double>> figures = options.stream()
                .map(ranked ->
                        Optional.ofNullable(step.scores().get(ranked.group())).map(figure))
                .toList();
        boolean whole = figures.stream().flatMap(Optional::stream).allMatch(value -> value == Math.rint(value));
        return figures.stream()
                .map(value -> value.isPresent() ? Words.fixed(value.get(), whole ? 0 : DECIMALS) : "-")
                .toList();
    }

    private String outcome(RankedOptions.Ranked ranked) {
        Optional<Selection.Step> dropped = ranking.droppedBy(ranked);
        if (dropped.isEmpty()) {
            return ranked.group().equals(ranking.round().chosen()) ? "chosen" : "tied";
        }
        return ranking.round().steps().size() > 1 ? "lost on " + dropped.get().expander() : "";
    }

    private static Style style(int row) {
        return row == 0 ? Style.GOOD : Style.PLAIN;
    }
}
