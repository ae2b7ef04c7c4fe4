package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Amounts;
import dev.bellows.cli.render.Readings;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.Scaling;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * The things of one kind that made a simulation's pods, such as its fleets, and their tables. It states the columns
 * once: {@link RosterSection} prints each sheet as a table, and the page joins them into one.
 *
 * @param noun one of them, as a header
 * @param members those that fared worst first
 */
public record Roster<T>(
        String noun,
        List<T> members,
        Function<T, String> name,
        Function<T, List<Scaling>> scalings,
        List<Sheet<T>> sheets) {
    /**
     * As many columns as fit a terminal beside the names.
     *
     * @param heading with the totals
     * @param note empty, or a sentence that a reader of these columns needs
     */
    public record Sheet<T>(String heading, List<Column<T>> columns, String note) {
        Sheet(String heading, List<Column<T>> columns) {
            this(heading, columns, "");
        }
    }

    /** 0 of nothing. */
    static double share(double part, double whole) {
        return whole > 0 ? part / whole : 0;
    }

    /** To follow a count, such as ", 30 of them refused (1.5%)". */
    static String ofThem(double part, double whole, String fate, String otherwise) {
        if (part > 0) {
            return ", " + Amounts.mean(part) + " of them " + fate + " (" + Readings.share(share(part, whole)) + ")";
        }
        return whole > 0 ? ", " + otherwise : "";
    }

    /** Such as "2 scale-ups, 1 scale-down". */
    static <T> String upsAndDowns(List<T> members, Function<T, List<Scaling>> scalings) {
        List<Scaling.Kind> kinds = members.stream()
                .flatMap(one -> scalings.apply(one).stream())
                .map(Scaling::kind)
                .toList();
        return Words.count(Collections.frequency(kinds, Scaling.Kind.SCALED_UP), "scale-up") + ", "
                + Words.count(Collections.frequency(kinds, Scaling.Kind.SCALED_DOWN), "scale-down");
    }
}
