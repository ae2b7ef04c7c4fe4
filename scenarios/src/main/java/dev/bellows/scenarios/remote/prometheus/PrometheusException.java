package dev.bellows.scenarios.remote.prometheus;

/** Prometheus could not be reached, or refused. The message is for the user, and holds no credential. */
public final class PrometheusException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean tooLarge;

    PrometheusException(String message) {
        this(message, false);
    }

    PrometheusException(String message, boolean tooLarge) {
        super(message);
        this.tooLarge = tooLarge;
    }

    /** Whether the server ran out of time or room, so that a shorter range may succeed. */
    boolean tooLarge() {
        return tooLarge;
    }
}
