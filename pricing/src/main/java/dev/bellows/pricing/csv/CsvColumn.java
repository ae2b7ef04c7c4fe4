package dev.bellows.pricing.csv;

import java.util.List;

/**
 * A column that the caller wants. Headers match by their letters and digits, in any case.
 *
 * @param numeric whether its cells show which decimal mark the file uses
 * @param aliases other headers that mean the same
 * @param hints if the column is absent, a header with one of these words in it is refused as a misnamed one
 * @param exact whether a header that is a letter or two from its name is another column, and no slip
 */
public record CsvColumn(
        String name, boolean numeric, boolean required, List<String> aliases, List<String> hints, boolean exact) {
    public CsvColumn {
        aliases = List.copyOf(aliases);
        hints = List.copyOf(hints);
    }

    /** An optional column of text or dates. */
    public static CsvColumn text(String name) {
        return new CsvColumn(name, false, false, List.of(), List.of(), false);
    }

    /** An optional column of numbers. */
    public static CsvColumn number(String name) {
        return new CsvColumn(name, true, false, List.of(), List.of(), false);
    }

    public CsvColumn asRequired() {
        return new CsvColumn(name, numeric, true, aliases, hints, exact);
    }

    public CsvColumn withAliases(String... others) {
        return new CsvColumn(name, numeric, required, List.of(others), hints, exact);
    }

    public CsvColumn withHints(String... words) {
        return new CsvColumn(name, numeric, required, aliases, List.of(words), exact);
    }

    public CsvColumn spelledExactly() {
        return new CsvColumn(name, numeric, required, aliases, hints, true);
    }
}
