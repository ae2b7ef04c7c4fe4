package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.document.coverage.CoverageWarning;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Warns of a group of which only some nodes suit a waiting pod. The autoscaler takes any of them for the group's
 * template, while a group here has the size, labels and taints of one, and varies only in its zone.
 */
final class UnlikeNodes {
    /** A younger node may yet lose a start-up taint or gain a label. */
    private static final Duration MIN_NODE_AGE = Duration.ofMinutes(15);

    /** What a pod asks of a node, apart from where the node is. */
    private record PodRequirements(List<LabelSelector> terms, List<Toleration> tolerations, Resources requests) {
        static PodRequirements of(PodShape pod) {
            LabelSelector selector = LabelSelector.of(pod.nodeSelector());
            return new PodRequirements(
                    pod.nodeAffinity().terms().stream()
                            .map(term -> new LabelSelector(term.and(selector).requirements().stream()
                                    .filter(rule -> !isPlace(rule.key()))
                                    .toList()))
                            .toList(),
                    pod.tolerations(),
                    pod.requests());
        }

        boolean areMetBy(NodeSpec node) {
            return terms.stream().anyMatch(term -> term.matches(node.labels()))
                    && requests.asMap().entrySet().stream()
                            .allMatch(request ->
                                    request.getValue() <= node.allocatable().get(request.getKey()))
                    && node.taints().stream()
                            .filter(UnlikeNodes::lasts)
                            .allMatch(taint -> taint.isToleratedBy(tolerations));
        }
    }

    /** A node's instance type, its labels that some waiting pod looks at, and its lasting taints. */
    private record NodeSignature(Map<String, String> labels, List<Taint> taints) {
        static NodeSignature of(Node node, Set<String> keys) {
            Map<String, String> labels = new HashMap<>(node.spec().labels());
            labels.keySet().retainAll(keys);
            return new NodeSignature(
                    labels,
                    node.spec().taints().stream().filter(UnlikeNodes::lasts).toList());
        }
    }

    private UnlikeNodes() {}

    static void warn(Cluster cluster, Warnings warnings) {
        Map<PodRequirements, String> waiting = waiting(cluster);
        if (waiting.isEmpty()) {
            return;
        }
        Set<String> keys = new HashSet<>(Set.of(Labels.INSTANCE_TYPE));
        waiting.keySet().stream()
                .flatMap(demands -> demands.terms.stream())
                .flatMap(term -> term.requirements().stream())
                .forEach(rule -> keys.add(rule.key()));
        Map<String, Map<NodeSignature, Node>> byGroup = new TreeMap<>();
        for (Node node : cluster.nodes()) {
            if (node.group().isPresent() && isOldEnough(node, cluster.now())) {
                byGroup.computeIfAbsent(node.group().get(), unused -> new LinkedHashMap<>())
                        .putIfAbsent(NodeSignature.of(node, keys), node);
            }
        }
        byGroup.values().removeIf(nodes -> nodes.size() < 2);
        byGroup.forEach((group, nodes) -> waiting.entrySet().stream()
                .flatMap(pod -> difference(nodes.values(), pod.getKey(), pod.getValue()).stream())
                .findFirst()
                .ifPresent(difference -> warnings.add(
                        CoverageWarning.UNLIKE_NODES_IN_GROUP,
                        "the nodes of " + group + " differ: " + difference
                                + ". New nodes are taken to be like one of them, while the autoscaler pictures them"
                                + " after any")));
    }

    private static Optional<String> difference(Collection<Node> nodes, PodRequirements demands, String pod) {
        Map<Boolean, String> bySuiting = new HashMap<>();
        nodes.forEach(node -> bySuiting.putIfAbsent(demands.areMetBy(node.spec()), node.name()));
        return bySuiting.size() < 2
                ? Optional.empty()
                : Optional.of(bySuiting.get(true) + " suits " + pod + " and " + bySuiting.get(false) + " does not");
    }

    /** The demands of the pods that have no node or are yet to be made, each with a name for the first that has them. */
    private static Map<PodRequirements, String> waiting(Cluster cluster) {
        Map<PodRequirements, String> waiting = new LinkedHashMap<>();
        Map<Ref, Integer> made = new HashMap<>();
        for (Pod pod : cluster.pods()) {
            pod.workload().ifPresent(workload -> made.merge(workload, 1, Integer::sum));
            if (pod.node().isEmpty() && pod.shape().role() == PodShape.Role.ORDINARY) {
                waiting.putIfAbsent(PodRequirements.of(pod.shape()), pod.shape().namespace() + "/" + pod.name());
            }
        }
        cluster.workloads().stream()
                .filter(workload -> workload.replicas() > made.getOrDefault(workload.ref(), 0))
                .forEach(workload -> waiting.putIfAbsent(
                        PodRequirements.of(workload.shape()), workload.ref().qualifiedName()));
        return waiting;
    }

    private static boolean isOldEnough(Node node, Instant now) {
        return node.ready()
                && !node.cordoned()
                && node.created().filter(now.minus(MIN_NODE_AGE)::isBefore).isEmpty();
    }

    private static boolean isPlace(String key) {
        return key.equals(Labels.HOSTNAME) || key.equals(NodeAffinity.NODE_NAME) || key.contains("/zone");
    }

    /** Kubernetes' and the autoscaler's own taints tell of a node's state, and are left off a template. */
    private static boolean lasts(Taint taint) {
        return taint.isHard()
                && !taint.key().equals(Taint.TO_BE_DELETED)
                && !taint.key().startsWith("node.kubernetes.io/")
                && !taint.key().contains("cluster-autoscaler.kubernetes.io/");
    }
}
