package dev.bellows.simulator.controllers.karpenter.api;

import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a scenario says of Karpenter.
 *
 * @param nodePools in order of name
 * @param nodeClaims those of the input, in order of name
 */
public record KarpenterSpec(
        List<ObjectVersions<NodePool>> nodePools, List<NodeClaim> nodeClaims, KarpenterSettings settings)
        implements ControllerSpec {
    public static final KarpenterSpec NONE = new KarpenterSpec(List.of(), List.of(), KarpenterSettings.DEFAULT);

    public KarpenterSpec {
        nodePools = List.copyOf(nodePools);
        nodeClaims = List.copyOf(nodeClaims);
    }

    @Override
    public Map<String, Map<String, String>> nodeLabels() {
        Map<String, Map<String, String>> labels = new HashMap<>();
        nodeClaims.forEach(claim ->
                claim.node().ifPresent(node -> labels.put(node, claim.spec().labels())));
        return labels;
    }

    /** The pools that exist in that second of a run. */
    public List<NodePool> nodePoolsAt(long second) {
        return nodePools.stream()
                .filter(pool -> pool.from() <= second && second < pool.until())
                .map(pool -> pool.at(second))
                .toList();
    }

    /** The one among a scenario's specs, or {@link #NONE}. */
    public static KarpenterSpec in(ControllerSpecs specs) {
        return specs.find(KarpenterSpec.class).orElse(NONE);
    }
}
