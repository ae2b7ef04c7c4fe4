package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How full the nodes of a plan are. */
final class PlannedLoads {
    private PlannedLoads() {}

    /** The input's nodes, and then the new ones with the DaemonSet pods that they will run. */
    static List<NodeLoad> of(PlannedCluster cluster) {
        Map<NodeSpec, List<PodBatch>> daemons = new HashMap<>();
        return cluster.view().nodes().stream()
                .sorted(Comparator.comparing(cluster::isNew))
                .map(node -> cluster.isNew(node)
                        ? of(
                                node,
                                Optional.empty(),
                                daemons.computeIfAbsent(
                                        node.spec(),
                                        spec -> cluster.live().templateOf(spec).overhead()))
                        : of(node, Optional.of(node.name()), List.of()))
                .toList();
    }

    /** Every node with its pods, and with those that DaemonSets have yet to give it. */
    static List<OccupiedNode> occupiedNodes(PlannedCluster cluster) {
        Map<NodeSpec, List<PodBatch>> daemons = new HashMap<>();
        List<OccupiedNode> nodes = new ArrayList<>();
        for (StateNode node : cluster.view().nodes()) {
            List<PodBatch> pods = new ArrayList<>(node.pods());
            Set<Ref> present = pods.stream().map(PodBatch::workload).collect(Collectors.toSet());
            daemons
                    .computeIfAbsent(
                            node.spec(), spec -> cluster.live().templateOf(spec).overhead())
                    .stream()
                    .filter(pod -> !present.contains(pod.workload()))
                    .forEach(pods::add);
            nodes.add(new OccupiedNode(
                    node.node().map(Node::name), node.spec(), cluster.hourlyPrice(node), cluster.coverage(node), pods));
        }
        return nodes;
    }

    static NodeLoad of(StateNode node, Optional<String> name, List<PodBatch> daemons) {
        double cpu = 0;
        double memory = 0;
        for (List<PodBatch> pods : List.of(node.pods(), daemons)) {
            for (PodBatch pod : pods) {
                cpu += (double) pod.shape().spec().requests().cpuMillis();
                memory += (double) pod.shape().spec().requests().memoryBytes();
            }
        }
        Resources allocatable = node.spec().allocatable();
        return new NodeLoad(
                name,
                node.claim().map(NodeClaim::nodePool),
                node.pods().size() + daemons.size(),
                cpu / (double) Math.max(1, allocatable.cpuMillis()),
                memory / (double) Math.max(1, allocatable.memoryBytes()));
    }
}
