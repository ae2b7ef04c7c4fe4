package dev.bellows.simulator.model;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Everything in a cluster that bears on capacity, at one moment. A pod bound to a node that is not here is counted but
 * takes no room.
 *
 * @param namespaceLabels by namespace; one that is left out has only {@code kubernetes.io/metadata.name}
 */
public record Cluster(
        List<NodeGroup> nodeGroups,
        List<Node> nodes,
        List<Workload> workloads,
        List<DaemonSet> daemonSets,
        List<Pod> pods,
        List<DisruptionBudget> budgets,
        Map<String, Map<String, String>> namespaceLabels,
        Instant now,
        VolumeLimits volumeLimits,
        BillingTerms billing) {

    /** "Now" where nothing says otherwise. Results never depend on the wall clock. */
    public static final Instant DEFAULT_TIME = Instant.ofEpochSecond(1_767_571_200L);

    public Cluster {
        nodeGroups = List.copyOf(nodeGroups);
        nodes = List.copyOf(nodes);
        workloads = List.copyOf(workloads);
        daemonSets = List.copyOf(daemonSets);
        pods = List.copyOf(pods);
        budgets = List.copyOf(budgets);
        namespaceLabels = Copies.sorted(namespaceLabels);
        Set<String> groups = distinct("node groups", nodeGroups, NodeGroup::name);
        distinct("nodes", nodes, Node::name);
        distinct("workloads", workloads, Workload::ref);
        for (Node node : nodes) {
            if (node.group().isPresent() && !groups.contains(node.group().get())) {
                throw new IllegalArgumentException("node " + node.name() + " is in the unknown group "
                        + node.group().get());
            }
        }
    }

    private static <T, K> Set<K> distinct(String what, List<T> items, Function<T, K> name) {
        Set<K> names = new HashSet<>();
        for (T item : items) {
            if (!names.add(name.apply(item))) {
                throw new IllegalArgumentException("two " + what + " are named " + name.apply(item));
            }
        }
        return names;
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        return builder()
                .nodeGroups(nodeGroups)
                .nodes(nodes)
                .workloads(workloads)
                .daemonSets(daemonSets)
                .pods(pods)
                .budgets(budgets)
                .namespaceLabels(namespaceLabels)
                .now(now)
                .volumeLimits(volumeLimits)
                .billing(billing);
    }

    /** Collects a cluster; each method replaces the component of its name. */
    public static final class Builder {
        private List<NodeGroup> nodeGroups = List.of();
        private List<Node> nodes = List.of();
        private List<Workload> workloads = List.of();
        private List<DaemonSet> daemonSets = List.of();
        private List<Pod> pods = List.of();
        private List<DisruptionBudget> budgets = List.of();
        private Map<String, Map<String, String>> namespaceLabels = Map.of();
        private Instant now = DEFAULT_TIME;
        private VolumeLimits volumeLimits = VolumeLimits.NONE;
        private BillingTerms billing = BillingTerms.NONE;

        private Builder() {}

        public Builder nodeGroups(List<NodeGroup> value) {
            nodeGroups = value;
            return this;
        }

        public Builder nodes(List<Node> value) {
            nodes = value;
            return this;
        }

        public Builder workloads(List<Workload> value) {
            workloads = value;
            return this;
        }

        public Builder daemonSets(List<DaemonSet> value) {
            daemonSets = value;
            return this;
        }

        public Builder pods(List<Pod> value) {
            pods = value;
            return this;
        }

        public Builder budgets(List<DisruptionBudget> value) {
            budgets = value;
            return this;
        }

        public Builder namespaceLabels(Map<String, Map<String, String>> value) {
            namespaceLabels = value;
            return this;
        }

        public Builder now(Instant value) {
            now = value;
            return this;
        }

        public Builder volumeLimits(VolumeLimits value) {
            volumeLimits = value;
            return this;
        }

        public Builder billing(BillingTerms value) {
            billing = value;
            return this;
        }

        public Cluster build() {
            return new Cluster(
                    nodeGroups,
                    nodes,
                    workloads,
                    daemonSets,
                    pods,
                    budgets,
                    namespaceLabels,
                    now,
                    volumeLimits,
                    billing);
        }
    }
}
