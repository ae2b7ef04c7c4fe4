package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Amounts;
import dev.bellows.cli.render.Readings;
import dev.bellows.cli.render.Table;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.Simulation;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * One column of a {@link Roster}'s tables. A column that is empty in every row is not shown.
 *
 * @param right whether it is aligned as numbers are
 * @param cell of one member, or of all those that the text sums up in a last row
 */
public record Column<T>(String header, boolean right, Function<List<T>, String> cell) {
    /** Words, which several members do not have in common. */
    public static <T> Column<T> text(String header, Function<T, String> cell) {
        return new Column<>(header, false, some -> some.size() == 1 ? cell.apply(some.get(0)) : "");
    }

    /** A figure that cannot be summed. */
    static <T> Column<T> each(String header, Function<T, String> cell) {
        return of(header, text(header, cell).cell());
    }

    static <T> Column<T> of(String header, Function<List<T>, String> cell) {
        return new Column<>(header, true, cell);
    }

    static <T> Column<T> sum(String header, ToDoubleFunction<T> figure, DoubleFunction<String> words) {
        return of(header, some -> words.apply(some.stream().mapToDouble(figure).sum()));
    }

    static <T> Column<T> count(String header, ToLongFunction<T> figure) {
        return of(header, some -> Words.number(some.stream().mapToLong(figure).sum()));
    }

    static <T> Column<T> hours(String header, ToDoubleFunction<T> figure) {
        return sum(header, figure, hours -> Words.fixed(hours, 1));
    }

    /** Times overlap, so the longest stands for several. */
    static <T> Column<T> longest(String header, ToLongFunction<T> seconds) {
        return of(
                header,
                some -> Amounts.span(
                        (double) some.stream().mapToLong(seconds).max().orElse(0)));
    }

    static <T> Column<T> share(String header, ToDoubleFunction<T> part, ToDoubleFunction<T> whole) {
        return of(
                header,
                some -> Readings.share(Roster.share(
                        some.stream().mapToDouble(part).sum(),
                        some.stream().mapToDouble(whole).sum())));
    }

    /** With the decimals that the simulation's total has; empty if that is unknown. */
    static <T> Column<T> cost(Simulation simulation, Function<T, OptionalDouble> cost) {
        DoubleFunction<String> money = Amounts.money(simulation.cost().total().orElse(0));
        return sum("Cost", one -> cost.apply(one).orElse(Double.NaN), sum -> Double.isNaN(sum) ? "" : money.apply(sum));
    }

    /** One member's row. */
    public static <T> List<String> cells(List<Column<T>> columns, T member) {
        return columns.stream()
                .map(column -> column.cell.apply(List.of(member)))
                .toList();
    }

    Table addTo(Table table) {
        return right ? table.number(header) : table.text(header);
    }
}
