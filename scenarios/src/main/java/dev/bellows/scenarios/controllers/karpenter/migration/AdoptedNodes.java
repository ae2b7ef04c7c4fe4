package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Hands each group's nodes to the NodePool of its name, as if that had launched them. A real Karpenter adopts no node,
 * but only so do both autoscalers start alike: on no nodes, a group would forget its minimum and all zones but one.
 */
public final class AdoptedNodes {
    private final List<Node> adopted = new ArrayList<>();

    /** The cluster without its groups. The nodes of a group that has no pool stay as they are. */
    public Cluster adopt(Cluster cluster, Predicate<String> isPool, Warnings warnings) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        cluster.nodes().forEach(node -> nodes.put(node.name(), node));
        Set<String> poolNames = new HashSet<>();
        for (NodeGroup group : cluster.nodeGroups()) {
            String pool = NodePoolMigration.poolName(group.name(), poolNames);
            List<Node> members = new ArrayList<>(cluster.nodes().stream()
                    .filter(node -> node.group().equals(Optional.of(group.name())))
                    .toList());
            for (int index = 0; members.size() < group.size(); index++) {
                Node made = group.ownNode(index);
                if (!nodes.containsKey(made.name())) {
                    members.add(made);
                }
            }
            boolean hasPool = isPool.test(pool);
            for (Node member : members) {
                Node node = outOf(group, hasPool ? labelled(member, pool) : member);
                nodes.put(node.name(), node);
                if (hasPool) {
                    adopted.add(node);
                }
            }
            if (!hasPool && !members.isEmpty()) {
                warnings.add(
                        MigrationWarning.GROUP_WITHOUT_NODEPOOL,
                        "there is no NodePool " + pool + ", so the nodes of the group " + group.name()
                                + " stay as they are");
            }
        }
        return cluster.toBuilder()
                .nodeGroups(List.of())
                .nodes(List.copyOf(nodes.values()))
                .build();
    }

    private static Node outOf(NodeGroup group, Node node) {
        Node.Builder alone = node.toBuilder().group(null);
        if (node.hourlyPrice().isEmpty() && !node.priceUnknown()) {
            alone.hourlyPrice(group.hourlyPriceIn(node.spec().labels().getOrDefault(Labels.ZONE, "")));
        }
        return alone.build();
    }

    private static Node labelled(Node node, String pool) {
        boolean spot = node.spec().spot() || NodeLabels.saySpot(node.spec().labels());
        return node.toBuilder()
                .spec(node.spec().toBuilder()
                        .label(KarpenterLabels.NODE_POOL, pool)
                        .label(KarpenterLabels.CAPACITY_TYPE, spot ? KarpenterLabels.SPOT : KarpenterLabels.ON_DEMAND)
                        .label(KarpenterLabels.REGISTERED, "true")
                        .label(KarpenterLabels.INITIALIZED, "true")
                        .build())
                .build();
    }

    /** Takes those of the nodes that bear a pool's label already. */
    public void adoptLabelled(List<Node> nodes) {
        nodes.stream().filter(node -> node.group().isEmpty()).forEach(adopted::add);
    }

    /** The spec, with a NodeClaim from that moment for each adopted node. */
    public KarpenterSpec addTo(KarpenterSpec spec, Instant start) {
        if (adopted.isEmpty()) {
            return spec;
        }
        List<NodeClaim> claims = new ArrayList<>(spec.nodeClaims());
        for (NodePool pool : spec.nodePoolsAt(0)) {
            adopted.stream()
                    .filter(node -> pool.name().equals(node.spec().labels().get(KarpenterLabels.NODE_POOL)))
                    .forEach(node -> claims.add(claim(node, pool, start)));
        }
        claims.sort(Comparator.comparing(NodeClaim::name));
        return new KarpenterSpec(spec.nodePools(), claims, spec.settings());
    }

    private static NodeClaim claim(Node node, NodePool pool, Instant start) {
        return new NodeClaim(
                node.name(),
                pool.name(),
                Optional.of(node.name()),
                NodeClaim.Stage.INITIALIZED,
                withProviderLabels(node.spec(), pool),
                List.of(),
                node.hourlyPrice(),
                false,
                node.scaleDownDisabled(),
                new NodeClaim.Times(start, Optional.of(start), Optional.empty(), Optional.empty()),
                pool.template().expireAfter(),
                pool.template().terminationGracePeriod(),
                pool.hash());
    }

    /** Without the labels that the pool's requirements name, the node would have drifted. */
    private static NodeSpec withProviderLabels(NodeSpec node, NodePool pool) {
        Map<String, String> labels = new TreeMap<>(node.labels());
        pool.template().nodeClass().instanceTypes().stream()
                .filter(type -> type.name().equals(node.labels().get(Labels.INSTANCE_TYPE)))
                .forEach(type -> type.labels().forEach(labels::putIfAbsent));
        return node.toBuilder().labels(labels).taints(pool.template().taints()).build();
    }
}
