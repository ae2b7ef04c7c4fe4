package dev.bellows.simulator.drivers;

import java.util.List;

/**
 * All that drives a simulation besides its events and traces.
 *
 * @param services Knative's, in order of name
 */
public record Drivers(PodScaling podScaling, List<Traffic> services, Gaming gaming, Queueing queueing) {
    public static final Drivers NONE = new Drivers(PodScaling.NONE, List.of(), Gaming.NONE, Queueing.NONE);

    public Drivers {
        services = List.copyOf(services);
    }

    public Drivers withPodScaling(PodScaling value) {
        return new Drivers(value, services, gaming, queueing);
    }

    public Drivers withServices(List<Traffic> value) {
        return new Drivers(podScaling, value, gaming, queueing);
    }

    public Drivers withGaming(Gaming value) {
        return new Drivers(podScaling, services, value, queueing);
    }

    public Drivers withQueueing(Queueing value) {
        return new Drivers(podScaling, services, gaming, value);
    }
}
