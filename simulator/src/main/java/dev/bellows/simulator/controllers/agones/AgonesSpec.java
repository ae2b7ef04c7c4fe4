package dev.bellows.simulator.controllers.agones;

import dev.bellows.simulator.controllers.agones.policy.PolicyServer;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.Set;

/**
 * The Agones Fleets of a simulation.
 *
 * @param fleets in order of name
 * @param policyServer answers their Webhook policies
 */
public record AgonesSpec(List<FleetSpec> fleets, PolicyServer policyServer) implements ControllerSpec {
    public static final AgonesSpec NONE = new AgonesSpec(List.of(), PolicyServer.NONE);

    public AgonesSpec {
        fleets = List.copyOf(fleets);
    }

    /** The one among a scenario's specs, or {@link #NONE}. */
    public static AgonesSpec in(ControllerSpecs specs) {
        return specs.find(AgonesSpec.class).orElse(NONE);
    }

    @Override
    public ControllerSpec withoutWorkloads(Set<Ref> workloads) {
        return new AgonesSpec(
                fleets.stream()
                        .filter(fleet -> !workloads.contains(fleet.ref()))
                        .toList(),
                policyServer);
    }
}
