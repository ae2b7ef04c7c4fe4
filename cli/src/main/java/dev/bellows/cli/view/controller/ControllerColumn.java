package dev.bellows.cli.view.controller;

import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Simulation;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * One column of a {@link ControllerTables}'s tables. A column that is empty in every row is not shown.
 *
 * @param right whether it is aligned as numbers are
 * @param cell of one object, or of all those that the text sums up in a last row
 */
public record ControllerColumn<T>(String header, boolean right, Function<List<T>, String> cell) {
    /** Words, which several objects do not have in common. */
    public static <T> ControllerColumn<T> text(String header, Function<T, String> cell) {
        return new ControllerColumn<>(header, false, objects -> objects.size() == 1 ? cell.apply(objects.get(0)) : "");
    }

    /** A figure that cannot be summed. */
    public static <T> ControllerColumn<T> figure(String header, Function<T, String> cell) {
        return of(header, text(header, cell).cell());
    }

    private static <T> ControllerColumn<T> of(String header, Function<List<T>, String> cell) {
        return new ControllerColumn<>(header, true, cell);
    }

    public static <T> ControllerColumn<T> sum(String header, ToDoubleFunction<T> figure, DoubleFunction<String> words) {
        return of(
                header,
                objects -> words.apply(objects.stream().mapToDouble(figure).sum()));
    }

    public static <T> ControllerColumn<T> count(String header, ToLongFunction<T> figure) {
        return of(
                header,
                objects -> Words.number(objects.stream().mapToLong(figure).sum()));
    }

    public static <T> ControllerColumn<T> hours(String header, ToDoubleFunction<T> figure) {
        return sum(header, figure, hours -> Words.fixed(hours, 1));
    }

    /** Times overlap, so the longest stands for several. */
    public static <T> ControllerColumn<T> longest(String header, ToLongFunction<T> seconds) {
        return of(
                header,
                objects -> AmountFormats.span(
                        (double) objects.stream().mapToLong(seconds).max().orElse(0)));
    }

    public static <T> ControllerColumn<T> share(String header, ToDoubleFunction<T> part, ToDoubleFunction<T> whole) {
        return of(
                header,
                objects -> IndicatorFormats.share(ControllerTables.share(
                        objects.stream().mapToDouble(part).sum(),
                        objects.stream().mapToDouble(whole).sum())));
    }

    /** With the decimals that the simulation's total has; empty if that is unknown. */
    public static <T> ControllerColumn<T> cost(Simulation simulation, Function<T, OptionalDouble> cost) {
        DoubleFunction<String> money =
                AmountFormats.money(simulation.cost().total().orElse(0));
        return sum("Cost", one -> cost.apply(one).orElse(Double.NaN), sum -> Double.isNaN(sum) ? "" : money.apply(sum));
    }

    /** The same for the objects that pass the test, and empty for the others. */
    public ControllerColumn<T> onlyFor(Predicate<T> test) {
        return new ControllerColumn<>(header, right, objects -> {
            List<T> kept = objects.stream().filter(test).toList();
            return kept.isEmpty() ? "" : cell.apply(kept);
        });
    }

    /** A table of these columns, with a row for each object. */
    public static <T> Table table(List<ControllerColumn<T>> columns, List<T> objects, Function<T, Style> style) {
        Table table = new Table();
        columns.forEach(column -> column.addTo(table));
        objects.forEach(one -> table.row(style.apply(one), cells(columns, List.of(one))));
        return table;
    }

    /** The row that stands for these objects. */
    static <T> List<String> cells(List<ControllerColumn<T>> columns, List<T> objects) {
        return columns.stream().map(column -> column.cell.apply(objects)).toList();
    }

    private Table addTo(Table table) {
        return right ? table.number(header) : table.text(header);
    }
}
