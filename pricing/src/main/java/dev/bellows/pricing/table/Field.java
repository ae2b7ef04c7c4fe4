package dev.bellows.pricing.table;

import java.util.List;

/**
 * A column that the caller wants. Headers match by their letters and digits, in any case.
 *
 * @param numeric whether its cells show which decimal mark the file uses
 * @param aliases other headers that mean the same
 * @param hints if the column is absent, a header with one of these words in it is refused as a misnamed one
 */
public record Field(String name, boolean numeric, boolean required, List<String> aliases, List<String> hints) {
    public Field {
        aliases = List.copyOf(aliases);
        hints = List.copyOf(hints);
    }

    /** An optional column of text or dates. */
    public static Field text(String name) {
        return new Field(name, false, false, List.of(), List.of());
    }

    /** An optional column of numbers. */
    public static Field number(String name) {
        return new Field(name, true, false, List.of(), List.of());
    }

    public Field asRequired() {
        return new Field(name, numeric, true, aliases, hints);
    }

    public Field withAliases(String... others) {
        return new Field(name, numeric, required, List.of(others), hints);
    }

    public Field withHints(String... words) {
        return new Field(name, numeric, required, aliases, List.of(words));
    }
}
