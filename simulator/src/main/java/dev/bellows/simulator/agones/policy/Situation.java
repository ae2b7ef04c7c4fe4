package dev.bellows.simulator.agones.policy;

import dev.bellows.simulator.agones.Fleet;
import dev.bellows.simulator.agones.FleetStatus;
import dev.bellows.simulator.agones.Server;
import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * All that a policy may go by.
 *
 * @param victims the servers that are neither Allocated nor Reserved, the first to go first; sorted only on demand
 */
public record Situation(
        Ref autoscaler,
        Fleet fleet,
        FleetStatus status,
        Supplier<List<Server>> victims,
        Instant now,
        PolicyServer server) {}
