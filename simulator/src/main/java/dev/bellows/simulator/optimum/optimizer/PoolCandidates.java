package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The offerings of pools as node groups, which is what a packing chooses from. */
final class PoolCandidates {
    /** A pool's limits do not hold in a packing, like the cluster's own. */
    private static final int MAX_SIZE = 100_000;

    private PoolCandidates() {}

    static List<NodeGroup> of(List<NodeSource> sources) {
        Map<String, Integer> uses = new HashMap<>();
        List<NodeGroup> groups = new ArrayList<>();
        for (NodeSource source : sources) {
            NodeSpec node = source.template().kind().spec();
            if (source.maxSize() > 0 && source.hourlyPrice().isPresent()) {
                String zone = Offering.zoneOf(node);
                String name = String.join(
                        "/",
                        source.name(),
                        node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""),
                        node.spot() ? "spot" : "on-demand",
                        zone);
                int use = uses.merge(name, 1, Integer::sum);
                groups.add(NodeGroup.builder(use > 1 ? name + "/" + use : name, node)
                        .zones(zone.isEmpty() ? List.of() : List.of(zone))
                        .maxSize(MAX_SIZE)
                        .hourlyPrice(source.hourlyPrice().getAsDouble())
                        .build());
            }
        }
        return groups;
    }

    /** Without those for which another is as cheap, as large and the same to every pod. That changes no optimum. */
    static List<NodeGroup> undominated(List<NodeGroup> groups, Cluster cluster) {
        return undominated(
                groups,
                PodNeeds.of(cluster, Optional.empty()),
                Stream.concat(
                        cluster.pods().stream().map(Pod::shape),
                        cluster.workloads().stream().map(Workload::shape)));
    }

    static List<NodeGroup> undominated(List<NodeGroup> groups, PodNeeds needs, Stream<PodShape> pods) {
        // How many volumes a node can attach depends on its type.
        boolean byType = pods.anyMatch(shape -> !shape.volumes().isEmpty());
        Map<List<?>, List<NodeGroup>> alike = new LinkedHashMap<>();
        groups.stream()
                .sorted(Comparator.comparingDouble(group -> group.hourlyPrice().orElseThrow()))
                .forEach(group -> {
                    NodeSpec node = group.node();
                    List<NodeGroup> cheaper = alike.computeIfAbsent(
                            List.of(
                                    group.zones(),
                                    node.taints(),
                                    needs.selectedLabels(node),
                                    byType ? node.labels().getOrDefault(Labels.INSTANCE_TYPE, "") : ""),
                            unused -> new ArrayList<>());
                    if (cheaper.stream().noneMatch(other -> covers(other.node().allocatable(), node.allocatable()))) {
                        cheaper.add(group);
                    }
                });
        return alike.values().stream().flatMap(List::stream).toList();
    }

    private static boolean covers(Resources room, Resources other) {
        return room.cpuMillis() >= other.cpuMillis()
                && other.asMap().entrySet().stream().allMatch(amount -> room.get(amount.getKey()) >= amount.getValue());
    }
}
