package dev.bellows.simulator.drivers;

/** All that drives a simulation besides its events and traces. */
public record Drivers(PodScaling podScaling) {
    public static final Drivers NONE = new Drivers(PodScaling.NONE);

    public Drivers withPodScaling(PodScaling value) {
        return new Drivers(value);
    }
}
