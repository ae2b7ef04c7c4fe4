package dev.bellows.simulator.podscaling;

import dev.bellows.simulator.model.Resources;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What a recommender is made with.
 *
 * @param goals the metrics, the bounds on replicas and the {@code behavior}
 * @param containers see {@link ContainerPolicy#of}
 * @param options its own, in the order written
 * @param followed whether its advice on both replicas and sizes is carried out
 * @param largestPod what the containers of one pod can request on the largest node that would take it, beside the
 *     DaemonSets, and that node's {@code pods}; absent if there is no such node, and while options are checked
 */
public record RecommenderSettings(
        HorizontalPolicy goals,
        List<ContainerPolicy> containers,
        Map<String, String> options,
        boolean followed,
        Rates rates,
        Optional<Resources> largestPod) {
    /** What requests are worth for an hour. Only the proportion is sure to be right. */
    public record Rates(double perCore, double perGibibyte) {}

    public RecommenderSettings {
        containers = List.copyOf(containers);
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /**
     * Checks that there are no options but these.
     *
     * @throws IllegalArgumentException if there is another
     */
    public void allowOnly(Collection<String> known) {
        for (String key : options.keySet()) {
            if (!known.contains(key)) {
                throw new IllegalArgumentException("unknown option \"" + key + "\"; "
                        + (known.isEmpty()
                                ? "it takes none"
                                : "the known ones are " + String.join(", ", new TreeSet<>(known))));
            }
        }
    }
}
