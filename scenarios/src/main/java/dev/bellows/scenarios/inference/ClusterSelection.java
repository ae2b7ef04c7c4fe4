package dev.bellows.scenarios.inference;

import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.FoundGroup.Origin;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.simulator.Diagnostic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A listing of Auto Scaling groups covers a whole account's region. This picks out the groups of one cluster. */
final class ClusterSelection {
    private final Set<String> instances = new HashSet<>();
    private final Set<String> autoscalersIds = new HashSet<>();
    private final List<FoundGroup> found;
    private final List<DumpedNode> nodes;

    private ClusterSelection(List<FoundGroup> found, List<DumpedNode> nodes) {
        this.found = found;
        this.nodes = nodes;
        nodes.forEach(node -> node.groupId().map(InstanceGroup::keyOf).ifPresent(autoscalersIds::add));
        nodes.forEach(node -> instances.add(node.provider().instance()));
        nodes.forEach(node -> node.instanceGroup().ifPresent(group -> autoscalersIds.add(group.key())));
        found.stream()
                .filter(group -> group.origin() == Origin.STATUS || group.origin() == Origin.NODES_FLAG)
                .forEach(group -> group.id().map(InstanceGroup::keyOf).ifPresent(autoscalersIds::add));
    }

    static List<FoundGroup> groups(List<FoundGroup> found, List<DumpedNode> nodes, Consumer<Diagnostic> notes) {
        ClusterSelection cluster = new ClusterSelection(found, nodes);
        Optional<String> name = cluster.name();
        Set<String> others = new TreeSet<>();
        List<FoundGroup> own = new ArrayList<>();
        for (FoundGroup group : found) {
            if (cluster.certainlyHas(group)) {
                own.add(group);
            } else if (group.cluster().isPresent() && !group.cluster().equals(name)) {
                others.add(group.cluster().get());
            } else if (group.cluster().isPresent() || cluster.mayHave(group)) {
                own.add(group);
            }
        }
        if (!others.isEmpty()) {
            notes.accept(InferenceWarning.OTHER_CLUSTERS_PASSED_OVER.of("the cluster is taken to be " + name.orElse("")
                    + ", so the groups of " + NameLists.abbreviate(others) + " are passed over"));
        }
        return own;
    }

    private boolean certainlyHas(FoundGroup group) {
        return group.id()
                        .map(InstanceGroup::keyOf)
                        .filter(autoscalersIds::contains)
                        .isPresent()
                || group.instanceIds().stream().anyMatch(instances::contains);
    }

    /** An Auto Scaling group that names no cluster may be anything, unless it asks to be autoscaled. */
    private boolean mayHave(FoundGroup group) {
        return group.origin() != Origin.AUTO_SCALING_GROUP
                || (group.autoDiscovered().orElse(false)
                        && (nodes.isEmpty() || group.instanceIds().isEmpty()));
    }

    /** From the surest evidence that there is. */
    private Optional<String> name() {
        return clusterOf(this::certainlyHas)
                .or(() -> nodes.stream()
                        .flatMap(node -> node.label(NodePoolLabel.EKSCTL_CLUSTER).stream())
                        .findFirst())
                .or(() -> clusterOf(group -> group.origin() == Origin.AKS_POOL
                        && nodes.stream().anyMatch(node -> isInAksCluster(node, group))))
                .or(() -> clusterOf(group -> group.origin() != Origin.AUTO_SCALING_GROUP))
                .or(() -> clusterOf(group -> true));
    }

    /** The label names the nodes' resource group, which by default is {@code MC_GROUP_CLUSTER_REGION}. */
    private static boolean isInAksCluster(DumpedNode node, FoundGroup pool) {
        return node.label("kubernetes.azure.com/cluster")
                .orElse("")
                .contains("_" + pool.cluster().orElse("") + "_");
    }

    private Optional<String> clusterOf(Predicate<FoundGroup> evidence) {
        return found.stream()
                .filter(evidence)
                .flatMap(group -> group.cluster().stream())
                .findFirst();
    }
}
