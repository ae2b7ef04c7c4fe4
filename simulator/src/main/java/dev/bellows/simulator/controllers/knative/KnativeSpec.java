package dev.bellows.simulator.controllers.knative;

import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.Set;

/**
 * The Knative Services of a simulation.
 *
 * @param services in order of name
 */
public record KnativeSpec(List<ServiceTraffic> services) implements ControllerSpec {
    public static final KnativeSpec NONE = new KnativeSpec(List.of());

    public KnativeSpec {
        services = List.copyOf(services);
    }

    /** The one among a scenario's specs, or {@link #NONE}. */
    public static KnativeSpec in(ControllerSpecs specs) {
        return specs.find(KnativeSpec.class).orElse(NONE);
    }

    @Override
    public ControllerSpec withoutWorkloads(Set<Ref> workloads) {
        return new KnativeSpec(services.stream()
                .filter(service -> service.versions().stream()
                        .noneMatch(
                                revision -> workloads.contains(revision.first().ref())))
                .toList());
    }
}
