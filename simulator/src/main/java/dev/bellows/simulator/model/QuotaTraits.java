package dev.bellows.simulator.model;

import java.util.List;
import java.util.Optional;

/**
 * What a ResourceQuota reads of a pod, beyond its requests and its running containers.
 *
 * @param priorityClass empty if it has none
 * @param hasDeadline whether it has {@code activeDeadlineSeconds}, which is the scope {@code Terminating}
 * @param initContainers those that are no sidecars
 * @param initLimits the peak of the limits while those run
 * @param podLevel its own {@code resources}, if it states any
 */
public record QuotaTraits(
        String priorityClass,
        boolean hasDeadline,
        boolean crossNamespaceAffinity,
        List<Container> initContainers,
        Resources initLimits,
        Optional<Container> podLevel) {
    public static final QuotaTraits NONE =
            new QuotaTraits("", false, false, List.of(), Resources.NONE, Optional.empty());

    public QuotaTraits {
        initContainers = List.copyOf(initContainers);
    }
}
