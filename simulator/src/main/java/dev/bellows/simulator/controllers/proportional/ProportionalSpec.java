package dev.bellows.simulator.controllers.proportional;

import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A scenario's cluster-proportional-autoscalers through time.
 *
 * @param planned each target's replicas on the nodes that a plan ends with; empty until those are known
 */
public record ProportionalSpec(List<ObjectVersions<ProportionalAutoscaler>> autoscalers, Map<Ref, Integer> planned)
        implements ControllerSpec {
    public static final ProportionalSpec NONE = new ProportionalSpec(List.of(), Map.of());

    public ProportionalSpec {
        autoscalers = List.copyOf(autoscalers);
        planned = Map.copyOf(planned);
    }

    /** With the replicas that those of the input want on these nodes. */
    ProportionalSpec on(List<Node> nodes) {
        Map<Ref, Integer> replicas = new HashMap<>();
        autoscalers.stream()
                .filter(versions -> versions.from() == 0)
                .map(ObjectVersions::first)
                .forEach(autoscaler -> {
                    int wanted = autoscaler.replicas(nodes);
                    autoscaler.targets().forEach(target -> replicas.put(target, wanted));
                });
        return new ProportionalSpec(autoscalers, replicas);
    }
}
