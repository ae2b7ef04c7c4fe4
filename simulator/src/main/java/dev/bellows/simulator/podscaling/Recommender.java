package dev.bellows.simulator.podscaling;

/**
 * Advises on one workload's replicas and pod size, in one run and on one thread. It changes nothing itself, and its
 * advice is clamped to the constraints. Runs repeat only if it depends on nothing but what it is told.
 */
@FunctionalInterface
public interface Recommender {
    /** The usual time between two turns. */
    long DEFAULT_INTERVAL_SECONDS = 60;

    /** Takes one turn. Whatever it throws ends the run, as a {@link RecommenderException}. */
    Recommendation recommend(Observation seen);

    /** The time between two turns, at least 1. It is asked for once. */
    default long intervalSeconds() {
        return DEFAULT_INTERVAL_SECONDS;
    }

    /** Tells it that the updater has applied its advice on replicas. One that only recommends is never told. */
    default void scaled(long atSeconds, int from, int to) {}

    /**
     * Offers it the settings of an edited manifest, whose options are the same.
     *
     * @return whether it goes on with them; if not, a new recommender takes its place
     */
    default boolean adopt(RecommenderSettings changed) {
        return false;
    }
}
