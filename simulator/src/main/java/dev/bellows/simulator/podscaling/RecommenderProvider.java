package dev.bellows.simulator.podscaling;

/**
 * Makes the recommender that a MultidimPodAutoscaler names in {@code spec.recommenders}. Providers are found by
 * {@link java.util.ServiceLoader}, the built-in ones too. One provider serves runs on several threads at once.
 */
public interface RecommenderProvider {
    /** As manifests spell it. */
    String name();

    /**
     * A new recommender, which shares no state with any other. It is also called once when the manifest is read, to
     * check the options, and that recommender is thrown away.
     *
     * @throws IllegalArgumentException for an option that it does not know, or a value or goal that will not do; the
     *     user gets the message
     */
    Recommender create(RecommenderSettings settings);
}
