package dev.bellows.simulator.controllers.karpenter.api;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One way to buy an instance type.
 *
 * @param labels any that go with the offering beside its zone and capacity type, such as a zone's id
 */
public record InstanceOffering(
        String zone, String capacityType, double hourlyPrice, boolean available, Map<String, String> labels) {
    public InstanceOffering {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    public boolean isSpot() {
        return capacityType.equals(KarpenterLabels.SPOT);
    }
}
