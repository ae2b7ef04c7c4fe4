package dev.bellows.scenarios.remote.retry;

import java.util.concurrent.TimeUnit;

/** The further tries that one request gets: many if the server asks for patience, and few if it fails. */
public final class Retries {
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int MAX_THROTTLED_RETRIES = 10;
    private static final int MAX_FAILED_RETRIES = 2;
    private static final int MAX_PAUSE_SECONDS = 60;

    private int throttled;
    private int failed;

    /**
     * Returns whether to ask again after this HTTP status, once it is time to.
     *
     * @param retryAfter the header of that name, or empty
     */
    public boolean waitAfter(int status, String retryAfter) throws InterruptedException {
        if ((status == TOO_MANY_REQUESTS || (status >= 500 && !retryAfter.isEmpty()))
                && throttled++ < MAX_THROTTLED_RETRIES) {
            int seconds = retryAfter.matches("\\d{1,9}") ? Integer.parseInt(retryAfter) : throttled;
            TimeUnit.SECONDS.sleep(Math.min(seconds, MAX_PAUSE_SECONDS));
            return true;
        } else if (status >= 500 && allowAfterFailure()) {
            TimeUnit.SECONDS.sleep(1);
            return true;
        }
        return false;
    }

    /** Counts a failure, and returns whether to ask again. */
    public boolean allowAfterFailure() {
        return failed++ < MAX_FAILED_RETRIES;
    }
}
