package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.packing.RunningPodsBound;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A packing leaves the nodes that stay as they are, but consolidation moves pods into their free room, at no cost. */
final class SpareRoomBound {
    private SpareRoomBound() {}

    /** The packing with a bound that allows for that. The cluster is the one that was packed. */
    static Packing lowered(Packing packing, Cluster cluster, AutoscalerSettings settings, long seed) {
        if (cluster.nodes().isEmpty()) {
            return packing;
        }
        Set<Ref> unplaced =
                packing.unplaced().stream().map(Packing.Unplaced::workload).collect(Collectors.toSet());
        DesiredPods desired = DesiredPods.of(cluster, new Chance(seed));
        Map<String, Resources> used = new HashMap<>();
        Map<PodShape, Integer> packed = new LinkedHashMap<>();
        for (Pod pod : desired.kept()) {
            if (pod.deleted().isPresent()) {
                continue;
            }
            if (pod.node().isPresent()) {
                used.merge(pod.node().get(), pod.shape().requests().with(Resources.PODS, 1), Resources::plus);
            } else if (pod.shape().role() == PodShape.Role.ORDINARY && !unplaced.contains(pod.workloadOrSelf())) {
                packed.merge(pod.shape(), 1, Integer::sum);
            }
        }
        desired.missing().stream()
                .filter(missing -> !unplaced.contains(missing.workload()))
                .forEach(missing -> packed.merge(missing.shape(), missing.count(), Integer::sum));
        List<RunningPodsBound.StandingNodes> spare = cluster.nodes().stream()
                .filter(node -> !node.cordoned())
                .map(node -> new RunningPodsBound.StandingNodes(
                        node.spec(), free(node, used.getOrDefault(node.name(), Resources.NONE)), 0, 1, Set.of()))
                .toList();
        List<RunningPodsBound.Pods> pods = new ArrayList<>();
        packed.forEach((shape, count) -> pods.add(new RunningPodsBound.Pods(shape, count, List.of((double) count))));
        return packing.withBoundAtMost(HourlyBill.leastFor(
                cluster.billing(), packing.hourlyKept() + RunningPodsBound.of(cluster, settings, spare, pods)));
    }

    private static Resources free(Node node, Resources used) {
        Map<String, Long> left = new TreeMap<>(node.spec().allocatable().asMap());
        left.replaceAll((name, amount) -> Math.max(0, amount - used.get(name)));
        return Resources.of(left);
    }
}
