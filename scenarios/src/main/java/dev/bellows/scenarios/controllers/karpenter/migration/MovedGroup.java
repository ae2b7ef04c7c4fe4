package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One of today's groups.
 *
 * @param poolName the name of its NodePool
 * @param nodes its nodes in the input
 */
record MovedGroup(String poolName, NodeGroup group, GroupSpec entry, List<NodeSpec> nodes) {
    private static final double GIB = 1L << 30;

    NodeSpec node() {
        return group.node();
    }

    String label(String key) {
        return node().labels().getOrDefault(key, "");
    }

    boolean isWindows() {
        return label(Labels.OS).equals("windows");
    }

    /** Empty for a group that is described by its capacity alone. */
    List<String> instanceTypes() {
        return Stream.concat(
                        entry.field("instanceTypes").itemsOrSelf().stream().map(Value::text),
                        Stream.concat(Stream.of(node()), nodes.stream())
                                .map(node -> node.labels().getOrDefault(Labels.INSTANCE_TYPE, "")))
                .filter(type -> !type.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    List<String> zones() {
        return group.zones().isEmpty()
                ? Optional.ofNullable(node().labels().get(Labels.ZONE)).stream().toList()
                : group.zones().stream().sorted().toList();
    }

    /** Rounded up, as the file system keeps a little of the disk. */
    OptionalLong diskGiB() {
        long bytes = node().capacity().get(Resources.EPHEMERAL_STORAGE);
        return bytes == 0 ? OptionalLong.empty() : OptionalLong.of((long) Math.ceil(bytes / GIB));
    }

    long podSlots() {
        return node().capacity().get(Resources.PODS);
    }

    int maxSize() {
        return group.pool()
                .map(pool -> Math.min(pool.maxSize(), group.maxSize()))
                .orElse(group.maxSize());
    }
}
