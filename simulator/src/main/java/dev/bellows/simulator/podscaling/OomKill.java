package dev.bellows.simulator.podscaling;

/**
 * A container that was killed for passing its memory limit.
 *
 * @param pod the {@link PodReading#id()}
 * @param ranSeconds how long it had run since it last started
 */
public record OomKill(long atSeconds, long pod, String container, long requestBytes, long ranSeconds) {}
