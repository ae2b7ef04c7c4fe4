package dev.bellows.cli.report;

import dev.bellows.cli.simulate.Column;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * A table's cells.
 *
 * @param align {@code l} or {@code r} for each column
 */
record Grid(String align, List<String> headers, List<Row> rows) {
    /** A row that has a {@code share}, from 0 to 1, ends in a bar of that length. */
    record Row(Tone tone, List<String> cells, OptionalDouble share) {
        Row(Tone tone, List<String> cells) {
            this(tone, cells, OptionalDouble.empty());
        }

        static Row of(String... cells) {
            return new Row(Tone.PLAIN, List.of(cells));
        }

        Row in(Tone other) {
            return new Row(other, cells, share);
        }

        Row withBar(double part, double whole) {
            return new Row(tone, cells, OptionalDouble.of(whole > 0 ? part / whole : 0));
        }
    }

    private static final int MOST_ROWS = 500;

    Grid {
        if (headers.size() != align.length()
                || rows.stream().anyMatch(row -> row.cells().size() != align.length())) {
            throw new IllegalArgumentException("not every row fits the columns " + headers + ", aligned " + align);
        }
    }

    static <T> Grid of(List<Column<T>> columns, List<Row> rows) {
        return new Grid(
                columns.stream().map(column -> column.right() ? "r" : "l").collect(Collectors.joining()),
                columns.stream().map(Column::header).toList(),
                rows);
    }

    /** As a panel of the page's width, which says so if it leaves rows out. */
    Panel wide(String title, String note) {
        return wide(title, note, MOST_ROWS);
    }

    Panel wide(String title, String note, int mostRows) {
        return panel(title, note, false, mostRows);
    }

    /** As {@link #wide}, but beside its neighbour. */
    Panel half(String title, String note) {
        return panel(title, note, true, MOST_ROWS);
    }

    private Panel panel(String title, String note, boolean half, int mostRows) {
        Cut<Row> cut = new Cut<>(rows, mostRows);
        return new Panel.Table(title, note + cut.note("row"), half, new Grid(align, headers, cut.shown()));
    }
}
