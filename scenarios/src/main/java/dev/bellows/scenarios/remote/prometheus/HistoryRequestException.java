package dev.bellows.scenarios.remote.prometheus;

/** The user's options do not name one cluster's history. The message holds no credential. */
public final class HistoryRequestException extends RuntimeException {
    private static final long serialVersionUID = 1;

    HistoryRequestException(String message) {
        super(message);
    }
}
