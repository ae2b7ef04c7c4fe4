package dev.bellows.simulator.expander;

/** An expander cannot decide, or cannot be set up, with what it was given. The message says what to add. */
public final class ExpanderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ExpanderException(String message) {
        super(message);
    }

    public ExpanderException(String message, Throwable cause) {
        super(message, cause);
    }
}
