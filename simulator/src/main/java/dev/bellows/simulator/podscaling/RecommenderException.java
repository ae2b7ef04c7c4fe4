package dev.bellows.simulator.podscaling;

/** A recommender has failed. The message names it. */
public final class RecommenderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RecommenderException(String message, Throwable cause) {
        super(message, cause);
    }
}
