package dev.bellows.simulator.controllers.karpenter.api;

import dev.bellows.simulator.model.Resources;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A machine as one node class makes it.
 *
 * @param labels without its name and what its offerings add
 * @param allocatable of every resource that {@code capacity} has, pod slots included
 */
public record InstanceType(
        String name,
        Map<String, String> labels,
        Resources capacity,
        Resources allocatable,
        List<InstanceOffering> offerings) {
    public InstanceType {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
        offerings = List.copyOf(offerings);
    }
}
