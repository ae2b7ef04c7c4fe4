package dev.bellows.scenarios.input;

import org.jspecify.annotations.Nullable;

/** The input cannot be used. The message says where and why, for the person who has the file open. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Location location;
    private final String problem;

    public InputException(Location location, String problem) {
        this(location, problem, null);
    }

    public InputException(Location location, String problem, @Nullable Throwable cause) {
        super(location.prefix(problem), cause);
        this.location = location;
        this.problem = problem;
    }

    public Location location() {
        return location;
    }

    /** The file as the user named it, or the {@code --set} option at fault; empty if no one file is. */
    public String file() {
        return location.file();
    }

    /** Counted from 1; 0 if no one line is at fault. */
    public int line() {
        return location.line();
    }

    /** Such as {@code Deployment shop/web}; empty if the fault lies outside any object. */
    public String object() {
        return location.object();
    }

    /** Such as {@code spec.nodeGroups[0].maxSize}; empty if no one field is at fault. */
    public String field() {
        return location.field();
    }

    /** The message without the place. */
    public String problem() {
        return problem;
    }
}
