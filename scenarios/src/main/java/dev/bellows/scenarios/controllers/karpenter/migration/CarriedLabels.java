package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Decides which of a group's labels its NodePool sets, and finds the pods that select one that it cannot set. */
final class CarriedLabels {
    /** A cloud or an agent puts these on a node. They would be untrue of Karpenter's, so only a pod's need keeps one. */
    private static final List<String> PLATFORM_DOMAINS = List.of(
            "kubernetes.io", "k8s.io", "amazonaws.com", "eksctl.io", "aws", "aws.com", "azure.com", "nvidia.com");

    private static final Set<String> PLATFORM_KEYS = Set.of("agentpool", "storageprofile", "storagetier");

    private final MigrationProvider provider;
    private final Map<Ref, PodShape> pods = new LinkedHashMap<>();
    private final Set<String> selected = new HashSet<>();

    CarriedLabels(Cluster cluster, MigrationProvider provider) {
        this.provider = provider;
        cluster.workloads().forEach(workload -> pods.put(workload.ref(), workload.shape()));
        cluster.daemonSets().forEach(set -> pods.put(set.ref(), set.shape()));
        cluster.pods().stream()
                .filter(pod -> pod.shape().role() != PodShape.Role.MIRROR)
                .forEach(pod -> pods.putIfAbsent(
                        pod.workload()
                                .orElseGet(() -> new Ref(Ref.POD, pod.shape().namespace(), pod.name())),
                        pod.shape()));
        for (PodShape pod : pods.values()) {
            selected.addAll(pod.nodeSelector().keySet());
            select(pod.nodeAffinity().terms());
            pod.preferences().nodes().forEach(term -> select(term.preference().terms()));
            pod.spread().forEach(constraint -> selected.add(constraint.topologyKey()));
            pod.affinity().forEach(term -> selected.add(term.topologyKey()));
            pod.antiAffinity().forEach(term -> selected.add(term.topologyKey()));
        }
    }

    private void select(List<LabelSelector> terms) {
        terms.forEach(term -> term.requirements().forEach(requirement -> selected.add(requirement.key())));
    }

    static boolean isIn(String label, String domain) {
        return label.contains("/") && ("." + label.split("/", 2)[0]).endsWith("." + domain);
    }

    /** The labels of the group's NodePool. */
    Map<String, String> of(MovedGroup group) {
        Map<String, String> labels = new TreeMap<>(group.node().labels());
        labels.keySet()
                .removeIf(key -> isSetAtLaunch(key)
                        || isIn(key, "karpenter.sh")
                        || provider.restricts(key)
                        || (isPlatforms(key) && !selected.contains(key)));
        return labels;
    }

    private boolean isSetAtLaunch(String key) {
        return key.equals(Labels.HOSTNAME)
                || WellKnownLabels.CORE.contains(WellKnownLabels.normalize(key))
                || provider.sets(key);
    }

    private static boolean isPlatforms(String key) {
        return !isIn(key, "node-restriction.kubernetes.io")
                && (PLATFORM_KEYS.contains(key) || PLATFORM_DOMAINS.stream().anyMatch(domain -> isIn(key, domain)));
    }

    /** The workloads and lone pods that select a node of a group, and no node of a NodePool. */
    List<Ref> stranded(List<MovedGroup> groups, Cluster cluster) {
        List<Map<String, String>> before = cluster.nodes().stream()
                .filter(node -> node.group().isPresent())
                .map(node -> {
                    Map<String, String> labels = new TreeMap<>(node.spec().labels());
                    labels.putIfAbsent(Labels.HOSTNAME, node.name());
                    return labels;
                })
                .toList();
        List<Map<String, String>> templates =
                groups.stream().flatMap(group -> inEachZone(group).stream()).toList();
        List<Map<String, String>> after = groups.stream()
                .flatMap(group -> inEachZone(group).stream().map(labels -> launched(group, labels)))
                .toList();
        return named(pod -> !selectsAny(pod, after) && (selectsAny(pod, templates) || selectsAny(pod, before)));
    }

    /** The workloads and lone pods of such a shape. */
    List<Ref> named(Predicate<PodShape> test) {
        return pods.entrySet().stream()
                .filter(pod -> test.test(pod.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static List<Map<String, String>> inEachZone(MovedGroup group) {
        return IntStream.range(0, Math.max(1, group.group().zones().size()))
                .mapToObj(index -> group.group().arriving(index).labels())
                .toList();
    }

    private Map<String, String> launched(MovedGroup group, Map<String, String> today) {
        Map<String, String> labels = new TreeMap<>(today);
        labels.keySet().removeIf(key -> !isSetAtLaunch(key));
        labels.putAll(of(group));
        labels.put(Labels.HOSTNAME, "");
        labels.put(KarpenterLabels.NODE_POOL, group.poolName());
        labels.put(
                KarpenterLabels.CAPACITY_TYPE, group.node().spot() ? KarpenterLabels.SPOT : KarpenterLabels.ON_DEMAND);
        return labels;
    }

    private static boolean selectsAny(PodShape pod, List<Map<String, String>> nodes) {
        return nodes.stream()
                .anyMatch(labels ->
                        labels.entrySet().containsAll(pod.nodeSelector().entrySet())
                                && pod.nodeAffinity().terms().stream().anyMatch(term -> term.matches(labels)));
    }
}
