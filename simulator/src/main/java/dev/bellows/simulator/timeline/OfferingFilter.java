package dev.bellows.simulator.timeline;

import dev.bellows.simulator.Internal;
import java.util.List;

/** The part of a NodePool's machines that an event concerns. An empty list stands for all. */
public record OfferingFilter(List<String> instanceTypes, List<String> zones, List<String> capacityTypes) {
    public static final OfferingFilter ALL = new OfferingFilter(List.of(), List.of(), List.of());

    public OfferingFilter {
        instanceTypes = List.copyOf(instanceTypes);
        zones = List.copyOf(zones);
        capacityTypes = List.copyOf(capacityTypes);
    }

    public boolean matches(String instanceType, String zone, String capacityType) {
        return allows(instanceTypes, instanceType) && allows(zones, zone) && allows(capacityTypes, capacityType);
    }

    private static boolean allows(List<String> listed, String value) {
        return listed.isEmpty() || listed.contains(value);
    }

    /** Such as " of spot m5.large in zone-a", to follow a noun; empty for all. */
    @Internal
    public String describe() {
        String machines = (String.join(" or ", capacityTypes) + " " + String.join(", ", instanceTypes)).strip();
        return (machines.isEmpty() ? "" : " of " + machines)
                + (zones.isEmpty() ? "" : " in " + String.join(", ", zones));
    }
}
