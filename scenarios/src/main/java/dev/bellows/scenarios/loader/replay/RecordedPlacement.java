package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Puts the first pods on the nodes where they ran. Scheduled anew they would lie otherwise, and where a pod lies that
 * cannot be evicted decides which nodes ever go.
 */
final class RecordedPlacement {
    private final Map<Ref, Map<String, String>> recorded;
    private final Map<Ref, Iterator<String>> unclaimed = new HashMap<>();
    private final Map<String, NodeState> nodes = new HashMap<>();
    private final ClusterState state;

    private RecordedPlacement(Cluster start, Map<Ref, Map<String, String>> recorded) {
        this.recorded = recorded;
        state = new ClusterState(start.namespaceLabels());
        state.declare(start.pods().stream().map(Pod::shape).distinct().toList());
        for (Node node : start.nodes()) {
            NodeState registered = state.register(node.name(), node.spec());
            nodes.put(node.name(), registered);
            for (DaemonSet set : start.daemonSets()) {
                CompiledShape shape = state.shape(set.shape());
                if (shape.matchesTaintsAndAffinity(registered)) {
                    state.place(PodBatch.replicas(shape, set.ref(), 1), registered);
                }
            }
        }
    }

    /** Takes a cluster whose pods are all pending. Those stay so that no longer suit their node, as after a change. */
    static Cluster of(Cluster start, Map<Ref, Map<String, String>> recorded) {
        if (recorded.isEmpty()) {
            return start;
        }
        RecordedPlacement placement = new RecordedPlacement(start, recorded);
        List<Pod> pods = new ArrayList<>();
        start.pods().forEach(pod -> pods.add(placement.placed(pod)));
        return start.toBuilder().pods(pods).build();
    }

    private Pod placed(Pod pod) {
        Ref owner = RecordedDemand.ownerOf(pod);
        NodeState node = recordedNode(owner, pod.name()).map(nodes::get).orElse(null);
        CompiledShape shape = state.shape(pod.shape());
        // Spread and affinity held when each pod was scheduled, and need not hold in this order.
        if (node == null
                || !shape.matchesTaintsAndAffinity(node)
                || !SchedulerFilters.hasRoom(shape, node)
                || !SchedulerFilters.passesAntiAffinity(shape, node)) {
            return pod;
        }
        state.place(PodBatch.replicas(shape, owner, 1), node);
        return pod.toBuilder().node(node.name()).build();
    }

    /** Only a StatefulSet's pods are told apart by their names. */
    private Optional<String> recordedNode(Ref owner, String pod) {
        Map<String, String> byPod = recorded.getOrDefault(owner, Map.of());
        if (owner.kind().equals(Ref.STATEFUL_SET)) {
            return Optional.ofNullable(byPod.get(pod));
        }
        Iterator<String> left = unclaimed.computeIfAbsent(
                owner, unseen -> new TreeMap<>(byPod).values().iterator());
        return left.hasNext() ? Optional.of(left.next()) : Optional.empty();
    }
}
