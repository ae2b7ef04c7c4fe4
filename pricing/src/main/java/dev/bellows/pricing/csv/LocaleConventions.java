package dev.bellows.pricing.csv;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The decimal mark and the order of day and month, of which a file has one each. The first cell that shows one decides
 * it, and a cell that contradicts it is refused: a spreadsheet that takes 3.673385 for a whole number saves
 * 3.673.385 beside an untouched 0.398.
 */
final class LocaleConventions {
    private record Evidence<T>(T value, CsvCell by) {
        String where() {
            return CsvCell.quoted(by.value()) + " on line " + by.row().line();
        }
    }

    private final List<CsvColumn> fields;
    private final char separator;
    private @Nullable Evidence<Character> mark;
    private @Nullable Evidence<Boolean> dayFirst;
    private @Nullable Evidence<CellDate> lastDate;

    LocaleConventions(List<CsvColumn> fields, char separator) {
        this.fields = List.copyOf(fields);
        this.separator = separator;
    }

    char decimalMark(CsvCell cell, Numeral numeral) {
        if (mark == null && numeral.isAmbiguous()) {
            mark = cell.row().table().lookAhead(cell.row(), this::markIn).orElseGet(() -> assumed(cell, numeral));
        } else if (mark == null && numeral.mark().isPresent()) {
            mark = new Evidence<>(numeral.mark().get(), cell);
        }
        if (mark == null) {
            return '.';
        }
        if (!(mark.value() == '.' ? numeral.point() : numeral.comma())) {
            throw cell.problem("does not go with the decimal " + (mark.value() == '.' ? "point" : "comma") + " of "
                    + mark.where() + "; use one decimal mark, and check that a spreadsheet has not changed the values");
        }
        return mark.value();
    }

    private Optional<Evidence<Character>> markIn(CsvRow row) {
        return fields.stream()
                .filter(CsvColumn::numeric)
                .map(row::cell)
                .flatMap(cell -> Numeral.parse(cell.withoutUnit().value())
                        .flatMap(Numeral::mark)
                        .map(shown -> new Evidence<>(shown, cell))
                        .stream())
                .findFirst();
    }

    /** Where commas separate the cells, a point is a decimal point. */
    private Evidence<Character> assumed(CsvCell cell, Numeral numeral) {
        if (separator == ',' && numeral.digits().indexOf(',') < 0) {
            return new Evidence<>('.', cell);
        }
        throw cell.problem("may be a decimal or have a thousands separator, and no other number shows which; write "
                + numeral.digits() + "0 for the one or " + numeral.digits().replaceAll("[.,]", "") + " for the other");
    }

    CellDate date(CsvCell cell) {
        // A column of dates mostly repeats one.
        if (lastDate == null || !lastDate.by().value().equals(cell.value())) {
            lastDate = new Evidence<>(read(cell), cell);
        }
        return lastDate.value();
    }

    private CellDate read(CsvCell cell) {
        Optional<CellDate> european = DateSpellings.parse(cell.value(), true);
        Optional<CellDate> american = DateSpellings.parse(cell.value(), false);
        if (european.equals(american)) {
            return european.orElseThrow(() -> cell.problem("is not a date; write it like 2026-07-30"));
        }
        if (dayFirst == null) {
            CsvColumn column = fields.stream()
                    .filter(field -> cell.row().cell(field).column().equals(cell.column()))
                    .findFirst()
                    .orElseThrow();
            dayFirst = cell.row()
                    .table()
                    .lookAhead(cell.row(), row -> orderIn(row.cell(column)))
                    .orElseThrow(() ->
                            cell.problem("may be " + european.orElseThrow().day() + " or "
                                    + american.orElseThrow().day() + "; write the one that you mean in that way"));
        }
        Evidence<Boolean> order = dayFirst;
        return (order.value() ? european : american)
                .orElseThrow(() -> cell.problem("has day and month in another order than " + order.where()));
    }

    private static Optional<Evidence<Boolean>> orderIn(CsvCell cell) {
        boolean european = DateSpellings.parse(cell.value(), true).isPresent();
        return european == DateSpellings.parse(cell.value(), false).isPresent()
                ? Optional.empty()
                : Optional.of(new Evidence<>(european, cell));
    }
}
