package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.HostPort;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What Karpenter reads from the pods of one shape, and where they are. */
final class KarpenterPod {
    final CompiledShape shape;
    final ResourceNumbers.Requests requests;
    final List<HostPort> ports;

    /** The selectors of topology rules that match it. */
    final List<PodSelector> selectedBy = new ArrayList<>(0);

    /** One for each of its required anti-affinity terms. */
    final List<TopologyRule> ownedReverseRules = new ArrayList<>(0);

    /** How many are bound to each node; kept by {@link ExistingNode#refresh}. */
    final Map<ExistingNode, Integer> boundTo = new LinkedHashMap<>(2);

    /** Rises with each change to {@link #boundTo}. */
    long boundChanges;

    /** The pod before any relaxing, once one has been placed. */
    @Nullable
    PodVariant whole;

    private @Nullable List<BoundVolume> volumes;
    private List<Requirements> volumeAlternatives = List.of();

    KarpenterPod(CompiledShape shape, ResourceNumbers resources) {
        this.shape = shape;
        requests = resources.requestsOf(shape.spec());
        ports = shape.spec().hostPorts();
    }

    /** They narrow during a run, as claims get their volumes. */
    List<Requirements> volumeAlternatives(UnaryOperator<Requirements> shared) {
        if (!shape.volumes().equals(volumes)) {
            volumes = shape.volumes();
            volumeAlternatives = new ArrayList<>(PodRequirements.volumeAlternatives(volumes));
            volumeAlternatives.replaceAll(shared);
        }
        return volumeAlternatives;
    }
}
