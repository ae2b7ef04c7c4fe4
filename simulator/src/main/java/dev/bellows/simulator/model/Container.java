package dev.bellows.simulator.model;

/**
 * One of the containers that run for as long as their pod does, after the API server's defaulting.
 *
 * @param sidecar an init container with {@code restartPolicy: Always}
 */
public record Container(String name, Resources requests, Resources limits, boolean sidecar) {
    /** An ordinary container without limits. */
    public static Container of(String name, Resources requests) {
        return new Container(name, requests, Resources.NONE, false);
    }
}
