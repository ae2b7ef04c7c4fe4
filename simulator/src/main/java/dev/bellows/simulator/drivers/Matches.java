package dev.bellows.simulator.drivers;

import dev.bellows.simulator.agones.Places;
import dev.bellows.simulator.arrivals.Visits;
import java.util.Optional;

/**
 * One source of requests for a game server.
 *
 * @param seats absent if a match has a server to itself
 * @param reuse whether a server returns to Ready after its last match, rather than shutting down
 */
public record Matches(Visits visits, Optional<Seats> seats, boolean reuse) {
    /** So many places of a server's Counter or List. */
    public record Seats(Places.Kind kind, String key, int size) {}
}
