package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.model.Toleration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out once for each shape of pod what does not depend on the pass. */
final class KarpenterPods {
    private record RulesKey(Requirements requirements, List<Toleration> tolerations) {}

    private final ResourceNumbers resources;
    private final TopologyRules topology;
    private final boolean ignoresPreferences;
    private final IdentityHashMap<CompiledShape, KarpenterPod> pods = new IdentityHashMap<>();
    private final Map<RulesKey, NodeRules> nodeRules = new HashMap<>();
    private final Map<Requirements, Requirements> shared = new HashMap<>();
    private final IdentityHashMap<PodVariant, Optional<PodVariant>> relaxed = new IdentityHashMap<>();

    KarpenterPods(ResourceNumbers resources, TopologyRules topology, boolean ignoresPreferences) {
        this.resources = resources;
        this.topology = topology;
        this.ignoresPreferences = ignoresPreferences;
    }

    KarpenterPod of(CompiledShape shape) {
        KarpenterPod pod = pods.get(shape);
        if (pod == null) {
            pod = new KarpenterPod(shape, resources);
            pods.put(shape, pod);
            topology.declare(pod);
        }
        return pod;
    }

    List<Requirements> volumeAlternatives(KarpenterPod pod) {
        return pod.volumeAlternatives(way -> shared.computeIfAbsent(way, same -> same));
    }

    PodVariant whole(KarpenterPod pod) {
        if (pod.whole == null) {
            pod.whole = variant(pod, PodVariant.Remaining.of(pod.shape.spec(), ignoresPreferences));
        }
        return pod.whole;
    }

    /** The next variant to try, or null. */
    @Nullable
    PodVariant relax(KarpenterPod pod, PodVariant failed, boolean poolsHaveSoftTaints) {
        PodVariant.Remaining next = failed.remaining.relaxed();
        if (next == null && !poolsHaveSoftTaints) {
            return null;
        }
        return relaxed.computeIfAbsent(
                        failed,
                        unused -> Optional.ofNullable(next != null ? next : failed.remaining.toleratingSoftTaints())
                                .map(remaining -> variant(pod, remaining)))
                .orElse(null);
    }

    private PodVariant variant(KarpenterPod pod, PodVariant.Remaining remaining) {
        NodeRules rules = nodeRules.computeIfAbsent(
                new RulesKey(remaining.nodeRequirements(), remaining.tolerations()),
                key -> new NodeRules(key.requirements, key.tolerations));
        return new PodVariant(remaining, rules, topology.constraintsOf(pod, remaining));
    }
}
