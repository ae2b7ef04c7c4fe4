package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.NodeKind;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a run would make of DaemonSets on single nodes, for a caller that runs no cluster. For one thread. */
public final class DaemonSetLoads {
    /** A DaemonSet pod or a mirror pod on a node. */
    public record ResidentPod(Ref workload, PodShape shape) {}

    private final ClusterState state = new ClusterState(Map.of());
    private final DaemonSetPods daemons;
    private final TransientTaints taints;

    public DaemonSetLoads(List<DaemonSet> sets, AutoscalerSettings settings) {
        state.declare(sets.stream()
                .flatMap(set -> Stream.of(set.shape(), set.undefaulted()))
                .toList());
        daemons = new DaemonSetPods(state, sets, settings);
        taints = new TransientTaints(settings);
    }

    /** On a new node of a group that has none to copy. */
    public Resources onTemplate(NodeSpec template) {
        return daemons.fromManifest(state.kind(taints.without(template)), null).requested();
    }

    /** On a new node of a group whose template is a copy of a node that has gone. */
    public Resources onFormerNode(NodeSpec template) {
        return daemons.fromFormerNode(state.kind(taints.without(template)), null)
                .requested();
    }

    /** On a copy of a node, once that has the DaemonSet pods that it lacks. */
    public Resources onCopyOf(Node node, List<ResidentPod> pods) {
        NodeState sample = register(node, pods);
        daemons.missingOn(sample).forEach(pod -> state.place(pod, sample));
        NodeKind kind = state.kind(taints.without(node.spec()));
        return daemons.copied(kind, sample).requested();
    }

    /** The DaemonSet pods that a node is yet to get. */
    public List<PodShape> missingOn(Node node, List<ResidentPod> pods) {
        return daemons.missingOn(register(node, pods)).stream()
                .map(pod -> pod.shape().spec())
                .toList();
    }

    private NodeState register(Node node, List<ResidentPod> pods) {
        NodeState registered = state.register(node.name(), node.spec());
        pods.forEach(pod -> state.place(PodBatch.replicas(state.shape(pod.shape()), pod.workload(), 1), registered));
        return registered;
    }
}
