package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.FoundGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts nodes into the groups that the sources describe and, failing that, by pool or by shape. */
final class GroupMembership {
    private final List<InferredGroup> groups = new ArrayList<>();
    private final Map<String, InferredGroup> byInstance = new HashMap<>();
    private final Map<String, InferredGroup> byId = new HashMap<>();
    private final Map<String, InferredGroup> byKopsName = new HashMap<>();
    private final Map<GroupDescription.PoolKey, InferredGroup> byPool = new HashMap<>();
    private final Map<List<String>, InferredGroup> undescribed = new HashMap<>();

    private GroupMembership() {}

    /** The described groups in their order, then the others in that of their first nodes. */
    static List<InferredGroup> of(List<GroupDescription> descriptions, List<DumpedNode> nodes) {
        GroupMembership membership = new GroupMembership();
        descriptions.forEach(membership::index);
        for (DumpedNode node : nodes) {
            membership
                    .described(node)
                    .orElseGet(() -> membership.undescribed.computeIfAbsent(
                            key(node), key -> membership.add(new GroupDescription())))
                    .nodes()
                    .add(node);
        }
        return membership.groups;
    }

    private InferredGroup add(GroupDescription description) {
        InferredGroup group = new InferredGroup(description, new ArrayList<>());
        groups.add(group);
        return group;
    }

    private void index(GroupDescription description) {
        InferredGroup group = add(description);
        description.firstList(FoundGroup::instanceIds).forEach(instance -> byInstance.put(instance, group));
        description.poolKey().ifPresent(pool -> byPool.putIfAbsent(pool, group));
        description.id().ifPresent(id -> {
            byId.put(InstanceGroup.keyOf(id), group);
            // kOps calls an Auto Scaling group INSTANCE-GROUP.CLUSTER.
            if (id.contains(".")) {
                byKopsName.putIfAbsent(id.substring(0, id.indexOf('.')), group);
            }
        });
    }

    private Optional<InferredGroup> described(DumpedNode node) {
        return Optional.ofNullable(byInstance.get(node.provider().instance()))
                .or(() -> node.groupId().map(id -> byId.get(InstanceGroup.keyOf(id))))
                .or(() -> node.scaleSet().map(set -> byId.get(InstanceGroup.keyOf(set))))
                .or(() -> node.instanceGroup().map(group -> byId.get(group.key())))
                .or(() -> node.pool().map(pool -> byPool.get(GroupDescription.PoolKey.of(pool, node.zone()))))
                .or(() -> node.label(NodePoolLabel.KOPS).map(byKopsName::get));
    }

    private static List<String> key(DumpedNode node) {
        if (node.groupId().isPresent()) {
            return List.of(node.groupId().get());
        }
        if (node.pool().isEmpty()) {
            return node.scaleSet().map(List::of).orElseGet(node::shape);
        }
        boolean zonal = node.isIn(NodePoolLabel.GKE) || node.provider().cloud().equals(CloudLocation.GCP);
        return List.of(node.pool().get().toString(), zonal ? node.zone() : "");
    }
}
