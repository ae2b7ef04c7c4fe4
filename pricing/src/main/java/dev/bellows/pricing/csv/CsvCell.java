package dev.bellows.pricing.csv;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One value and its place. Each way to read it is absent for an empty cell, and throws for one that does not fit. */
public final class CsvCell {
    private static final int MAX_TEXT_LENGTH = 500;
    private static final int MAX_QUOTED_LENGTH = 60;
    private static final double MAX_EXACT_INTEGER = 1L << 53;
    private static final List<String> EMPTY_MARKERS = List.of("-", "n/a", "na", "null", "none");

    /** What starts a formula or a comment, and the apostrophe that keeps a cell from being one. */
    private static final String GUARDED = "=+-@#'";

    /** Compiled only for a file that has units. */
    private static final class WithUnit {
        static final Pattern PARTS =
                Pattern.compile("([-+]?[\\d.,][\\d.,'\\h]*+(?:[eE][-+]?\\d++)?+)\\h*+([\\p{L}%/].*)");

        private WithUnit() {}
    }

    private final CsvRow row;
    private final String column;
    private final String value;

    CsvCell(CsvRow row, String column, String value) {
        this.row = row;
        this.column = column;
        this.value = strip(value);
    }

    /** The text as a cell that a spreadsheet takes for no formula, and that {@link #text} gives back. */
    public static String guarded(String text) {
        return !text.isEmpty() && GUARDED.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }

    public boolean isEmpty() {
        return value.isEmpty();
    }

    /** One line, without the space around it. */
    public Optional<String> text() {
        if (value.isEmpty()) {
            return Optional.empty();
        }
        if (value.length() > MAX_TEXT_LENGTH) {
            throw problem("is longer than the limit of " + MAX_TEXT_LENGTH + " characters");
        }
        for (int index = 0; index < value.length(); index++) {
            if (Character.isISOControl(value.charAt(index))) {
                throw problem("holds a line break or a control character");
            }
        }
        boolean guard = value.length() > 1 && value.charAt(0) == '\'' && GUARDED.indexOf(value.charAt(1)) >= 0;
        return Optional.of(guard ? value.substring(1) : value);
    }

    /** A finite number, in the file's own notation. A dash, {@code n/a} and {@code null} count as empty. */
    public OptionalDouble number() {
        if (!currencySign().isEmpty()) {
            throw problem("is an amount of money, where a plain number is expected");
        }
        return money();
    }

    /** A {@link #number} that may carry a {@link #currencySign}. */
    public OptionalDouble money() {
        if (isEmptyMarker()) {
            return OptionalDouble.empty();
        }
        Numeral numeral = numeral();
        return OptionalDouble.of(numeral.value(row.table().conventions().decimalMark(this, numeral)));
    }

    /** The sign or code beside a number, such as {@code $} or {@code EUR}; empty if there is none. */
    public String currencySign() {
        return isEmptyMarker() ? "" : numeral().currency();
    }

    /** What follows a number, such as {@code K req/s} or {@code %}; empty if nothing does. */
    public String unit() {
        return numberAndUnit()
                .map(parts -> parts.group(2).replaceAll("\\h+", " "))
                .orElse("");
    }

    /** The number before the {@link #unit}. */
    public CsvCell withoutUnit() {
        return numberAndUnit()
                .map(parts -> new CsvCell(row, column, parts.group(1)))
                .orElse(this);
    }

    private Optional<Matcher> numberAndUnit() {
        return value.isEmpty() || Character.isDigit(value.charAt(value.length() - 1))
                ? Optional.empty()
                : Optional.of(WithUnit.PARTS.matcher(value)).filter(Matcher::matches);
    }

    public OptionalLong whole() {
        OptionalDouble number = number();
        if (number.isEmpty()) {
            return OptionalLong.empty();
        }
        double amount = number.getAsDouble();
        if (amount != Math.rint(amount) || Math.abs(amount) >= MAX_EXACT_INTEGER) {
            throw problem(amount != Math.rint(amount) ? "is not a whole number" : "is too large");
        }
        return OptionalLong.of((long) amount);
    }

    /** A month, a day, or a day and a time. */
    public Optional<CellDate> date() {
        return isEmptyMarker()
                ? Optional.empty()
                : Optional.of(row.table().conventions().date(this));
    }

    /** To throw: {@code message} follows the quoted value, as in "is negative". */
    public CsvException problem(String message) {
        return new CsvException(row.line(), column, (value.isEmpty() ? "the cell" : quoted(value)) + " " + message);
    }

    CsvRow row() {
        return row;
    }

    String column() {
        return column;
    }

    String value() {
        return value;
    }

    /** Whether it is empty, or says so with a dash, {@code n/a} or the like. */
    public boolean isEmptyMarker() {
        return value.isEmpty()
                || (!Character.isDigit(value.charAt(0)) && EMPTY_MARKERS.contains(value.toLowerCase(Locale.ROOT)));
    }

    private Numeral numeral() {
        Optional<Numeral> numeral = Numeral.parse(value);
        if (numeral.isEmpty()) {
            throw problem("is not a number; write it like 1234.5, with no unit");
        }
        return numeral.get();
    }

    static String quoted(String text) {
        return "\"" + (text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text) + "\"";
    }

    /** Also strips the spaces that do not break, which text pasted from a page brings along. */
    static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isSpace(char next) {
        return (next <= ' ' || next > '~')
                && (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == '\u200B');
    }
}
