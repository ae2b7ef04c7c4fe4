package dev.bellows.simulator.drivers;

import java.util.List;

/**
 * All that drives a simulation besides its events and traces.
 *
 * @param services Knative's, in order of name
 */
public record Drivers(PodScaling podScaling, List<Traffic> services, Gaming gaming) {
    public static final Drivers NONE = new Drivers(PodScaling.NONE, List.of(), Gaming.NONE);

    public Drivers {
        services = List.copyOf(services);
    }

    public Drivers withPodScaling(PodScaling value) {
        return new Drivers(value, services, gaming);
    }

    public Drivers withServices(List<Traffic> value) {
        return new Drivers(podScaling, value, gaming);
    }

    public Drivers withGaming(Gaming value) {
        return new Drivers(podScaling, services, value);
    }
}
