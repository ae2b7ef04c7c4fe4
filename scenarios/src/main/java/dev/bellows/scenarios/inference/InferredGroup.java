package dev.bellows.scenarios.inference;

import dev.bellows.simulator.model.Labels;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One group as the autoscaler sees it: its nodes in the input, and what the sources say of it. Either may be empty. */
record InferredGroup(GroupDescription description, List<DumpedNode> nodes) {
    /** The node that a new one is copied from. */
    Optional<DumpedNode> templateNode() {
        return nodes.stream()
                .filter(node -> node.object().isFitTemplate())
                .findFirst()
                .or(() -> nodes.stream()
                        .filter(node -> node.object().ready() && !node.object().cordoned())
                        .findFirst())
                .or(() -> nodes.stream().findFirst());
    }

    Optional<NodePoolLabel> pool() {
        return templateNode().flatMap(DumpedNode::pool).or(description::pool);
    }

    /** The autoscaler's own name for it, where a source gives that or its nodes' provider ids imply it. */
    Optional<String> id() {
        return description
                .id()
                .or(() -> templateNode().flatMap(DumpedNode::groupId))
                .or(() -> templateNode().flatMap(DumpedNode::scaleSet))
                .or(() -> templateNode()
                        .filter(node -> node.isIn(NodePoolLabel.GKE))
                        .flatMap(DumpedNode::instanceGroup)
                        .map(InstanceGroup::url));
    }

    Optional<InstanceGroup> instanceGroup() {
        return id().flatMap(InstanceGroup::at);
    }

    /** Whether nothing but the likeness of its nodes says that it is a group. */
    boolean isGuessed() {
        return pool().isEmpty() && id().isEmpty();
    }

    /** The copied node's first, as the autoscaler reasons from that. */
    List<String> zones() {
        return Stream.of(
                        Stream.concat(templateNode().stream(), nodes.stream())
                                .flatMap(node -> node.label(Labels.ZONE).stream()),
                        description.zones().stream()
                                .filter(zone -> nodes.isEmpty() || !zone.equals(GroupDescription.NO_AZURE_ZONE)),
                        instanceGroup().map(InstanceGroup::zone).stream())
                .flatMap(zones -> zones)
                .distinct()
                .toList();
    }

    /** The pool's name, else the id's last part, else the shape. */
    String shortName() {
        return pool().map(NodePoolLabel::name)
                .or(() -> instanceGroup().map(InstanceGroup::name))
                .or(() -> id().map(MachineGroupIds::nameIn))
                .or(() -> templateNode().map(DumpedNode::shapeName))
                .orElseThrow();
    }
}
