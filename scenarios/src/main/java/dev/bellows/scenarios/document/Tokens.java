package dev.bellows.scenarios.document;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** The tokens of one document, in JSON or YAML, with what a {@link TreeBuilder} needs to know of the current one. */
interface Tokens extends AutoCloseable {
    /** The next token, or null at the end of the document. A syntax error is an {@code InputException}. */
    @Nullable
    JsonToken next();

    /** The text of a key or a scalar, or the name in an alias. */
    String text();

    /** The line in the file. */
    int line();

    Scalar.Type scalarType();

    /** The anchor that this value defines, if any. */
    default @Nullable String anchor() {
        return null;
    }

    default boolean isAlias() {
        return false;
    }

    default boolean isMergeKey() {
        return false;
    }

    @Override
    void close();
}
