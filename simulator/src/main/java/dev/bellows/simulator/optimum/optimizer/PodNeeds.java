package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.controllers.Controller;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Toleration;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.run.Controllers;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Trace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the pods of a scenario ask of nodes, now and later. */
public final class PodNeeds {
    /** All that decides whether a pod fits an empty node. */
    record PodRequirements(
            Resources requests, Map<String, String> selector, NodeAffinity affinity, List<Toleration> tolerations) {
        static PodRequirements of(PodShape shape) {
            return new PodRequirements(
                    shape.requests(), shape.nodeSelector(), shape.nodeAffinity(), shape.tolerations());
        }

        boolean fits(NodeSpec node) {
            Resources room = node.allocatable();
            return requests.cpuMillis() <= room.cpuMillis()
                    && requests.memoryBytes() <= room.memoryBytes()
                    && requests.asMap().entrySet().stream().allMatch(one -> one.getValue() <= room.get(one.getKey()))
                    && node.labels().entrySet().containsAll(selector.entrySet())
                    && affinity.terms().stream().anyMatch(term -> term.matches(node.labels()))
                    && tolerates(node);
        }

        boolean tolerates(NodeSpec node) {
            return node.taints().stream().allMatch(taint -> !taint.isHard() || taint.isToleratedBy(tolerations));
        }
    }

    private final Map<PodRequirements, Long> pods = new LinkedHashMap<>();
    private final Set<String> labelKeys = new TreeSet<>();
    private boolean spreadsOverZones;
    private boolean hasVolumes;
    private boolean hasOutage;

    private PodNeeds() {}

    public static PodNeeds of(Cluster cluster, Optional<Timeline> timeline) {
        PodNeeds needs = new PodNeeds();
        Set<Ref> owners = cluster.workloads().stream().map(Workload::ref).collect(Collectors.toSet());
        Set<String> keptNodes = cluster.nodes().stream()
                .filter(node -> node.group().isEmpty())
                .map(Node::name)
                .collect(Collectors.toSet());
        Map<Ref, Integer> keptPods = new HashMap<>();
        Predicate<Pod> stays = pod -> pod.node().filter(keptNodes::contains).isPresent();
        cluster.pods().stream()
                .filter(stays)
                .forEach(pod -> pod.workload().ifPresent(owner -> keptPods.merge(owner, 1, Integer::sum)));
        needs.add(
                cluster.workloads().stream()
                        .map(workload -> workload.withReplicas(
                                Math.max(0, workload.replicas() - keptPods.getOrDefault(workload.ref(), 0))))
                        .toList(),
                timeline.isPresent());
        for (Pod pod : cluster.pods()) {
            if (pod.shape().role() == PodShape.Role.ORDINARY) {
                needs.add(
                        pod.shape(),
                        stays.test(pod)
                                        || pod.workload()
                                                .filter(owners::contains)
                                                .isPresent()
                                ? 0
                                : 1);
            }
        }
        cluster.daemonSets().forEach(set -> needs.addSelectorKeys(set.shape()));
        FreshStart.impliedDaemonSets(cluster).forEach(set -> needs.addSelectorKeys(set.shape()));
        timeline.ifPresent(needs::add);
        return needs;
    }

    private void add(Timeline timeline) {
        for (Event event : timeline.events()) {
            if (event instanceof Event.Apply apply) {
                add(apply.workloads(), true);
                apply.pods().forEach(pod -> add(pod.shape(), 1));
            }
            hasOutage |= event instanceof Event.ZoneOutage;
        }
        for (Trace trace : timeline.traces()) {
            trace.arrivals().forEach(arrival -> add(arrival.shape(), arrival.pods()));
        }
        for (Controller controller : Controllers.ALL) {
            controller.forEachFuturePod(timeline.controllers(), this::add);
            labelKeys.addAll(controller.nodeLabelKeys(timeline.controllers()));
        }
    }

    /** Over time, a workload that has no pods yet may get some. */
    private void add(List<Workload> workloads, boolean overTime) {
        for (Workload workload : workloads) {
            add(workload.shape(), Math.max(workload.replicas(), overTime ? 1 : 0));
            workload.ordinalShapes().values().forEach(shape -> add(shape, 0));
        }
    }

    private void add(PodShape shape, long count) {
        if (count > 0) {
            pods.merge(PodRequirements.of(shape), count, Long::sum);
        }
        addSelectorKeys(shape);
        hasVolumes |= shape.volumes().stream().anyMatch(BoundVolume::selectsNodes);
        for (SpreadConstraint constraint : shape.spread()) {
            if (constraint.required()) {
                labelKeys.add(constraint.topologyKey());
                spreadsOverZones |= Labels.isZone(constraint.topologyKey());
            }
        }
        shape.affinity().forEach(term -> labelKeys.add(term.topologyKey()));
        for (PodAffinityTerm term : shape.antiAffinity()) {
            labelKeys.add(term.topologyKey());
        }
    }

    private void addSelectorKeys(PodShape shape) {
        labelKeys.addAll(shape.nodeSelector().keySet());
        for (LabelSelector term : shape.nodeAffinity().terms()) {
            term.requirements().stream().map(Requirement::key).forEach(labelKeys::add);
        }
    }

    /** The node's labels that some pod looks at, but for those of its zone. */
    public Map<String, String> selectedLabels(NodeSpec node) {
        Map<String, String> labels = new TreeMap<>(node.labels());
        labels.keySet().removeIf(key -> !labelKeys.contains(key) || Labels.isZone(key));
        return labels;
    }

    /** Whether some pod is kept off every one of these groups by its taints. */
    public boolean somePodToleratesNone(List<NodeGroup> groups) {
        return pods.keySet().stream()
                .anyMatch(need -> groups.stream().noneMatch(group -> need.tolerates(group.node())));
    }

    /** Whether it matters to the autoscaler in which zone a new node is. */
    public boolean heedsZones() {
        return hasVolumes || hasOutage || labelKeys.stream().anyMatch(Labels::isZone);
    }

    /** Whether some pods must be spread over zones. */
    boolean spreadsOverZones() {
        return spreadsOverZones;
    }

    Map<PodRequirements, Long> pods() {
        return pods;
    }
}
