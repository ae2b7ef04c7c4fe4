package dev.bellows.simulator.optimum.packing;

import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.optimum.Packing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Nodes with their pods under all of the scheduler's filters. A placement is valid if each pod, were it taken off its
 * node, would pass there again, with every candidate's zone counting as a domain. Whatever the search proposes is made
 * valid here, so its short cuts can cost money but cannot break a rule.
 */
final class PlacementCheck {
    private static final int MAX_REPAIRS = 5;

    private static final class OpenNode {
        final CandidateNode machine;
        final NodeState node;
        final Map<PodGroup, Integer> pods = new LinkedHashMap<>();

        OpenNode(CandidateNode machine, NodeState node) {
            this.machine = machine;
            this.node = node;
        }
    }

    private record NodeContents(int machine, double price, Map<Ref, Integer> pods) {}

    private final ClusterState state;
    private final List<CandidateNode> machines;
    private final List<CandidateNode> cheapestFirst;
    private final Map<PodGroup, PodBatch> batches = new LinkedHashMap<>();
    private final Map<PodGroup, Integer> missing = new LinkedHashMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private final List<OpenNode> openNodes = new ArrayList<>();
    private int opened;

    PlacementCheck(Cluster cluster, List<CandidateNode> machines, List<PodGroup> podGroups) {
        this.machines = machines;
        cheapestFirst = machines.stream()
                .sorted(Comparator.comparingDouble(CandidateNode::price))
                .toList();
        state = new ClusterState(cluster.namespaceLabels(), cluster.volumeLimits(), true);
        state.declare(Stream.concat(
                        podGroups.stream().map(PodGroup::pod),
                        machines.stream().flatMap(machine -> machine.overhead().stream()))
                .toList());
        for (PodGroup podGroup : podGroups) {
            batches.put(podGroup, PodBatch.replicas(state.shape(podGroup.pod()), podGroup.workload(), 1));
            missing.put(podGroup, podGroup.count());
        }
        if (podGroups.stream().anyMatch(podGroup -> !podGroup.spread(false).isEmpty())) {
            machines.forEach(machine -> state.registerPlaceholder(machine.spec()));
        }
        addKeptNodes(cluster);
    }

    /** The nodes outside the groups take no further pods, but theirs count for spread and affinity. */
    private void addKeptNodes(Cluster cluster) {
        Map<String, NodeState> kept = new HashMap<>();
        cluster.nodes().stream()
                .filter(node -> node.group().isEmpty())
                .forEach(node -> kept.put(node.name(), state.register(node.name(), node.spec())));
        List<Pod> pods = cluster.pods().stream()
                .filter(pod -> pod.deleted().isEmpty()
                        && pod.node().filter(kept::containsKey).isPresent())
                .toList();
        state.declare(pods.stream().map(Pod::shape).toList());
        for (Pod pod : pods) {
            Ref own = pod.ref();
            pod.node()
                    .map(kept::get)
                    .ifPresent(node -> state.place(PodBatch.replicas(state.shape(pod.shape()), own, 1), node));
        }
    }

    /** Takes the node as it is, if its group may have another. */
    void add(NodeLayout layout) {
        if (mayOpen(layout.machine())) {
            OpenNode target = open(layout.machine());
            layout.pods().stream().filter(podGroup -> missing(podGroup) > 0).forEach(podGroup -> put(podGroup, target));
        }
    }

    /**
     * Takes the nodes, distributes the pods that spread over hosts evenly, and puts the others where they were if they
     * still can go there. Gives the further nodes that it took for the rest.
     */
    List<CandidateNode> spreadEvenly(List<NodeLayout> layouts) {
        Map<OpenNode, List<PodGroup>> proposedPods = new LinkedHashMap<>();
        layouts.stream()
                .filter(layout -> mayOpen(layout.machine()))
                .forEach(layout -> proposedPods.put(open(layout.machine()), layout.pods()));
        for (PodGroup podGroup :
                batches.keySet().stream().filter(PodGroup::spreadsOverHosts).toList()) {
            for (int i = missing(podGroup); i > 0; i--) {
                openNodes.stream()
                        .filter(target -> passes(podGroup, target))
                        .min(Comparator.comparingDouble(target -> (target.pods.getOrDefault(podGroup, 0) + 1.0)
                                / Math.max(1, target.machine.room().cpuMillis())))
                        .ifPresent(target -> put(podGroup, target));
            }
        }
        proposedPods.forEach((target, pods) -> pods.forEach(podGroup -> {
            if (missing(podGroup) > 0 && passes(podGroup, target)) {
                put(podGroup, target);
            }
        }));
        int before = openNodes.size();
        insertMissing();
        return openNodes.stream().skip(before).map(target -> target.machine).toList();
    }

    /** Evicts the pods that break a rule, and finds nodes for them and for those that had none. */
    void repair() {
        evictViolations();
        for (int round = 0; round < MAX_REPAIRS && insertMissing(); round++) {
            evictViolations();
        }
    }

    private void evictViolations() {
        boolean changed = true;
        while (changed) {
            List.copyOf(openNodes).stream()
                    .filter(target -> target.pods.isEmpty())
                    .forEach(this::close);
            changed = false;
            for (OpenNode target : openNodes) {
                for (PodGroup podGroup : List.copyOf(target.pods.keySet())) {
                    while (target.pods.containsKey(podGroup) && !keepIfValid(podGroup, target)) {
                        changed = true;
                    }
                }
            }
        }
    }

    /** Leaves one such pod off the node unless it would pass there again. */
    private boolean keepIfValid(PodGroup podGroup, OpenNode target) {
        state.evict(batch(podGroup), target.node);
        if (passes(podGroup, target)) {
            state.place(batch(podGroup), target.node);
            return true;
        }
        target.pods.computeIfPresent(podGroup, (same, count) -> count > 1 ? count - 1 : null);
        missing.merge(podGroup, 1, Integer::sum);
        return false;
    }

    /** Says whether it placed any. One pod can open the way for another, so it goes round until none does. */
    private boolean insertMissing() {
        long first = unplaced();
        for (long before = Long.MAX_VALUE; unplaced() < before; ) {
            before = unplaced();
            for (PodGroup podGroup : batches.keySet()) {
                boolean placed = true;
                while (placed && missing(podGroup) > 0) {
                    placed = insert(podGroup);
                }
            }
        }
        return unplaced() < first;
    }

    private boolean insert(PodGroup podGroup) {
        Optional<OpenNode> place = openNodes.stream()
                .filter(target -> passes(podGroup, target))
                .findFirst()
                .or(() -> cheapestFirst.stream()
                        .filter(machine -> mayOpen(machine) && fitsOnNew(machine, podGroup))
                        .findFirst()
                        .map(this::open));
        place.ifPresent(target -> put(podGroup, target));
        return place.isPresent();
    }

    private boolean fitsOnNew(CandidateNode machine, PodGroup podGroup) {
        state.fork();
        boolean passes = SchedulerFilters.passes(
                batch(podGroup).shape(), machine.addOverheadPods(state, state.addTrial(state.kind(machine.spec()))));
        state.revert();
        return passes;
    }

    private boolean mayOpen(CandidateNode machine) {
        return sizes.getOrDefault(machine.group().name(), 0) < machine.group().maxSize();
    }

    private OpenNode open(CandidateNode machine) {
        // No valid name has a space, so no selector can single the node out.
        OpenNode target = new OpenNode(
                machine, machine.addOverheadPods(state, state.register("node " + opened++, machine.spec())));
        openNodes.add(target);
        sizes.merge(machine.group().name(), 1, Integer::sum);
        return target;
    }

    private void close(OpenNode target) {
        state.unregister(target.node);
        openNodes.remove(target);
        sizes.merge(target.machine.group().name(), -1, Integer::sum);
    }

    private boolean passes(PodGroup podGroup, OpenNode target) {
        return SchedulerFilters.passes(batch(podGroup).shape(), target.node);
    }

    private void put(PodGroup podGroup, OpenNode target) {
        state.place(batch(podGroup), target.node);
        target.pods.merge(podGroup, 1, Integer::sum);
        missing.merge(podGroup, -1, Integer::sum);
    }

    private PodBatch batch(PodGroup podGroup) {
        return Objects.requireNonNull(batches.get(podGroup));
    }

    int missing(PodGroup podGroup) {
        return missing.getOrDefault(podGroup, 0);
    }

    long unplaced() {
        return missing.values().stream().mapToLong(Integer::longValue).sum();
    }

    double cost() {
        return DoubleStream.of(prices()).sum();
    }

    /** Of each open node. The first nodes of a spot group are its on-demand base. */
    private double[] prices() {
        Map<String, Integer> counted = new HashMap<>();
        return openNodes.stream()
                .mapToDouble(target -> target.machine.priceOf(
                        counted.merge(target.machine.group().name(), 1, Integer::sum)))
                .toArray();
    }

    /** Why a pod that some candidate would take by itself has no place. */
    String whyUnplaced(PodGroup podGroup) {
        return machines.stream().anyMatch(machine -> !mayOpen(machine) && fitsOnNew(machine, podGroup))
                ? "the groups that would take it are at their maxSize"
                : "no place was found that meets its spread or its affinities, or those of the other pods";
    }

    /** Nodes that hold the same are one entry. */
    List<Packing.Nodes> nodes() {
        Map<NodeContents, Integer> counts = new LinkedHashMap<>();
        double[] prices = prices();
        for (int i = 0; i < prices.length; i++) {
            OpenNode target = openNodes.get(i);
            Map<Ref, Integer> pods =
                    new TreeMap<>(Comparator.comparing(Ref::qualifiedName).thenComparing(Ref::kind));
            target.pods.forEach((podGroup, count) -> pods.merge(podGroup.workload(), count, Integer::sum));
            counts.merge(
                    new NodeContents(target.machine.index(), prices[i], new LinkedHashMap<>(pods)), 1, Integer::sum);
        }
        return counts.entrySet().stream()
                .sorted(Comparator.comparingInt((Map.Entry<NodeContents, Integer> entry) ->
                                entry.getKey().machine())
                        .thenComparingInt(entry -> -entry.getValue()))
                .map(entry -> {
                    CandidateNode machine = machines.get(entry.getKey().machine());
                    return new Packing.Nodes(
                            machine.group().name(),
                            machine.zone(),
                            entry.getValue(),
                            entry.getKey().price(),
                            entry.getKey().pods());
                })
                .toList();
    }
}
