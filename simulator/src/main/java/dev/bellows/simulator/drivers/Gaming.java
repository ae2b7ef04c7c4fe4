package dev.bellows.simulator.drivers;

import dev.bellows.simulator.agones.policy.PolicyServer;
import java.util.List;

/**
 * The Agones Fleets of a simulation.
 *
 * @param fleets in order of name
 * @param policyServer answers their Webhook policies
 */
public record Gaming(List<FleetDriver> fleets, PolicyServer policyServer) {
    public static final Gaming NONE = new Gaming(List.of(), PolicyServer.NONE);

    public Gaming {
        fleets = List.copyOf(fleets);
    }
}
