package dev.bellows.simulator.optimum.packing;

import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One candidate: a node of a group, in one of its zones.
 *
 * @param index its place among the candidates
 * @param overhead the pods that are part of it
 * @param room what those leave
 */
record CandidateNode(
        int index, NodeGroup group, Optional<String> zone, NodeSpec spec, List<PodShape> overhead, Resources room) {
    /** Each zone of each group that has a price and may have a node. */
    static List<CandidateNode> of(Cluster input, AutoscalerSettings settings) {
        List<Pod> nodeOwnedPods = input.pods().stream()
                .filter(pod -> pod.shape().role() != PodShape.Role.ORDINARY)
                .toList();
        LiveCluster cluster = new LiveCluster(
                input.toBuilder().workloads(List.of()).pods(nodeOwnedPods).build(), settings);
        for (Pod pod : nodeOwnedPods) {
            pod.node()
                    .map(cluster::liveNode)
                    .ifPresent(node -> cluster.state().place(cluster.batchOf(pod), node.state()));
        }
        cluster.groups().forEach(group -> group.templates().refresh());
        List<CandidateNode> machines = new ArrayList<>();
        for (LiveNodeGroup state : cluster.groups()) {
            NodeGroup group = state.spec();
            int zones = group.hourlyPrice().isPresent() && group.maxSize() > 0
                    ? Math.max(1, group.zones().size())
                    : 0;
            for (int zone = 0; zone < zones; zone++) {
                NodeSpec spec = cluster.newNode(state, zone);
                List<PodShape> overhead = overhead(input.daemonSets(), cluster.state(), state, spec);
                machines.add(new CandidateNode(
                        machines.size(),
                        group,
                        Optional.ofNullable(spec.labels().get(Labels.ZONE)),
                        spec,
                        overhead,
                        room(spec, overhead)));
            }
        }
        return machines;
    }

    /** Each DaemonSet's pod as it really runs, and what the group's nodes run that no DaemonSet of the input explains. */
    private static List<PodShape> overhead(
            List<DaemonSet> sets, ClusterState state, LiveNodeGroup group, NodeSpec spec) {
        List<PodShape> pods = new ArrayList<>();
        state.fork();
        NodeState node = state.addTrial(state.kind(spec));
        sets.stream()
                .map(DaemonSet::shape)
                .filter(pod -> state.shape(pod).matchesTaintsAndAffinity(node))
                .forEach(pods::add);
        state.revert();
        group.template().overhead().stream()
                .filter(pod -> sets.stream().noneMatch(set -> set.ref().equals(pod.workload())))
                .forEach(pod -> pods.add(pod.shape().spec()));
        return pods;
    }

    private static Resources room(NodeSpec spec, List<PodShape> overhead) {
        Resources taken = overhead.stream()
                .map(PodShape::requests)
                .reduce(Resources.NONE.with(Resources.PODS, overhead.size()), Resources::plus);
        Map<String, Long> left = new TreeMap<>(spec.allocatable().asMap());
        left.replaceAll((name, amount) -> Math.max(0, amount - taken.get(name)));
        return Resources.of(left);
    }

    /** In a spot group with an on-demand share, the mean price of the nodes above its base. */
    double price() {
        return GroupPrices.mean(group, zone.orElse(""));
    }

    /** The price of its group's {@code number}-th node, from 1. */
    double priceOf(int number) {
        boolean onDemand = group.onDemand()
                .filter(share -> share.nodesOf(number) > share.nodesOf(number - 1))
                .isPresent();
        return GroupPrices.ofNode(group, zone.orElse(""), onDemand)
                .orElse(group.hourlyPriceIn(zone.orElse("")).orElseThrow());
    }

    /** Puts its DaemonSet and static pods on a new node. */
    NodeState addOverheadPods(ClusterState state, NodeState node) {
        overhead.forEach(pod -> state.place(
                PodBatch.replicas(state.shape(pod), new Ref(Ref.DAEMON_SET, pod.namespace(), ""), 1), node));
        return node;
    }
}
