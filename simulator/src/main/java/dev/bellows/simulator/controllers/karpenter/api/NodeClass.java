package dev.bellows.simulator.controllers.karpenter.api;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a cloud provider offers to the pools of one node class, and how it chooses at a launch. Pools with the same
 * machines share one instance.
 *
 * @param instanceTypes in the order that breaks ties of price
 * @param wellKnownLabels the provider's, beside those of Kubernetes and of the types
 * @param defaultLabels what its nodes get as they start, unless their NodeClaim asks otherwise; no pass predicts them
 * @param maxLaunchTypes how many of a NodeClaim's cheapest types the provider passes on to the cloud
 * @param prefersSpot whether it launches spot whenever that is allowed and available, rather than the cheapest offering
 * @param drawsZone whether it takes one of a type's equally cheap zones at random, rather than the first
 * @param lastResortTypes the names of those that it launches only if a NodeClaim has no other, or has {@code minValues}
 * @param listsEveryType false for a price catalogue, which may lack a type or an offering that the cloud has
 */
public record NodeClass(
        List<InstanceType> instanceTypes,
        Set<String> wellKnownLabels,
        Map<String, String> defaultLabels,
        int maxLaunchTypes,
        boolean prefersSpot,
        boolean drawsZone,
        Set<String> lastResortTypes,
        boolean listsEveryType) {
    public NodeClass {
        instanceTypes = List.copyOf(instanceTypes);
        wellKnownLabels = Set.copyOf(wellKnownLabels);
        defaultLabels = Collections.unmodifiableMap(new TreeMap<>(defaultLabels));
        lastResortTypes = Set.copyOf(lastResortTypes);
    }

    /** Of a provider that launches the cheapest offering of all. */
    public static NodeClass of(List<InstanceType> instanceTypes) {
        return new NodeClass(instanceTypes, Set.of(), Map.of(), Integer.MAX_VALUE, false, false, Set.of(), true);
    }
}
