package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;

/** The nodes that NodePools could launch: a source for each offering, so a pool's name comes many times. */
public final class NodePoolSources {
    private NodePoolSources() {}

    /** Each is as large as its pool's limits would allow if it had no other node. */
    public static List<NodeSource> of(LiveCluster cluster, List<NodePool> pools) {
        List<NodeSource> sources = new ArrayList<>();
        pools.stream().filter(NodePool::ready).forEach(pool -> add(pool, cluster, sources));
        return sources;
    }

    private static void add(NodePool pool, LiveCluster cluster, List<NodeSource> sources) {
        Requirements wanted = Requirements.of(pool);
        List<InstanceType> types = pool.template().nodeClass().instanceTypes();
        Set<String> ofMachines =
                new HashSet<>(List.of(Labels.INSTANCE_TYPE, Labels.ZONE, KarpenterLabels.CAPACITY_TYPE));
        for (InstanceType type : types) {
            ofMachines.addAll(type.labels().keySet());
            type.offerings()
                    .forEach(offering -> ofMachines.addAll(offering.labels().keySet()));
        }
        List<Map<String, String>> ownLabels = ownLabels(wanted, ofMachines);
        Map<String, String> defaults =
                wanted.allowedAmong(pool.template().nodeClass().defaultLabels());
        for (InstanceType type : types) {
            for (InstanceOffering offering : type.offerings()) {
                Map<String, String> labels = labels(type, offering);
                if (offering.available()
                        && Requirements.ofLabels(labels)
                                .refusedKey(wanted, key -> !ofMachines.contains(key))
                                .isEmpty()) {
                    labels.putAll(defaults);
                    for (Map<String, String> own : ownLabels) {
                        labels.putAll(own);
                        NodeSpec node = new NodeSpec(
                                labels,
                                pool.template().taints(),
                                type.capacity(),
                                type.allocatable(),
                                offering.isSpot());
                        sources.add(new NodeSource(
                                pool.name(),
                                cluster.templateOf(node),
                                0,
                                mostNodes(pool, type),
                                OptionalDouble.of(offering.hourlyPrice())));
                    }
                }
            }
        }
    }

    /** Those that a machine has whatever its pool. */
    public static Map<String, String> labels(InstanceType type, InstanceOffering offering) {
        Map<String, String> labels = new TreeMap<>(type.labels());
        labels.putAll(offering.labels());
        labels.put(Labels.INSTANCE_TYPE, type.name());
        labels.put(Labels.ZONE, offering.zone());
        labels.put(KarpenterLabels.CAPACITY_TYPE, offering.capacityType());
        return labels;
    }

    /** Sets of the labels that come from the pool, in which every value that it lists appears at least once. */
    private static List<Map<String, String>> ownLabels(Requirements wanted, Set<String> ofMachines) {
        Map<String, List<String>> listed = new TreeMap<>();
        wanted.asMap().forEach((key, values) -> {
            if (!ofMachines.contains(key) && !values.complement() && !values.isEmpty()) {
                listed.put(key, values.values());
            }
        });
        List<Map<String, String>> sets = new ArrayList<>();
        int most = listed.values().stream().mapToInt(List::size).max().orElse(1);
        for (int index = 0; index < most; index++) {
            Map<String, String> labels = new TreeMap<>();
            for (Map.Entry<String, List<String>> label : listed.entrySet()) {
                labels.put(
                        label.getKey(),
                        label.getValue().get(index % label.getValue().size()));
            }
            sets.add(labels);
        }
        return sets;
    }

    private static int mostNodes(NodePool pool, InstanceType type) {
        long most = Integer.MAX_VALUE;
        for (Map.Entry<String, Long> limit : pool.limits().asMap().entrySet()) {
            long each =
                    limit.getKey().equals(NodePool.NODES) ? 1 : type.capacity().get(limit.getKey());
            if (each > 0) {
                most = Math.min(most, limit.getValue() / each);
            }
        }
        return (int) most;
    }
}
