package dev.bellows.scenarios.remote.apiserver;

/** The API server could not be reached, or refused. The message is for the user, and holds no credential. */
public final class ApiException extends RuntimeException {
    public static final int NO_ANSWER = 0;
    public static final int UNAUTHORIZED = 401;
    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    public static final int GONE = 410;
    public static final int TOO_MANY_REQUESTS = 429;

    private static final long serialVersionUID = 1;

    private final int status;
    private final String continueToken;

    ApiException(String message) {
        this(NO_ANSWER, message, "");
    }

    ApiException(int status, String message, String continueToken) {
        super(message);
        this.status = status;
        this.continueToken = continueToken;
    }

    /** Also sets the thread's flag again. */
    static ApiException interrupted() {
        Thread.currentThread().interrupt();
        return new ApiException("interrupted");
    }

    /** The HTTP status, or {@link #NO_ANSWER}. */
    public int status() {
        return status;
    }

    /** Where the server offers to go on with a list whose page has expired; empty if it does not. */
    String continueToken() {
        return continueToken;
    }
}
