package dev.bellows.pricing.catalog;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A catalogue or a price file cannot be read. The message gives the place and says what to change. */
public final class CatalogException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String file;
    private final long line;
    private final String column;
    private final String problem;

    /** A problem with the file as a whole. */
    public CatalogException(String file, String problem) {
        this(file, 0, "", problem, null);
    }

    /** {@code line} counts from 1, and is 0 if unknown; {@code column} is a column's name, or empty. */
    public CatalogException(String file, long line, String column, String problem) {
        this(file, line, column, problem, null);
    }

    public CatalogException(String file, long line, String column, String problem, @Nullable Throwable cause) {
        super(file + (line > 0 ? ":" + line : "") + ": " + (column.isEmpty() ? "" : column + ": ") + problem, cause);
        this.file = file;
        this.line = line;
        this.column = column;
        this.problem = problem;
    }

    public String file() {
        return file;
    }

    public OptionalLong line() {
        return line > 0 ? OptionalLong.of(line) : OptionalLong.empty();
    }

    /** The name of the column. */
    public Optional<String> column() {
        return column.isEmpty() ? Optional.empty() : Optional.of(column);
    }

    /** The message without the place. */
    public String problem() {
        return problem;
    }
}
