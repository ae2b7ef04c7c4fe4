package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.PriceHistory;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.optimum.packing.RunningPodsBound;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The lower bound for the pods that one setup really runs, on the candidates and on whatever else that setup has. */
final class SetupBound {
    private final OptimizationProblem problem;
    private final PodNeeds needs;
    private final SetupEvaluator evaluator;
    private final Collection<LiveNode> todaysNodes;

    /** By group. Where events change a price, the bound goes by the least that it ever is. */
    private final Map<String, PriceHistory> prices = new HashMap<>();

    private final SetupPriceEvents priceEvents;
    /** Those that an event changes or deletes. Their first size does not hold all through the run, so they count as nothing. */
    private final Set<Ref> changingDaemonSets = new HashSet<>();

    SetupBound(
            OptimizationProblem problem, PodNeeds needs, SetupEvaluator evaluator, Collection<LiveNode> todaysNodes) {
        this.problem = problem;
        this.needs = needs;
        this.evaluator = evaluator;
        this.todaysNodes = todaysNodes;
        priceEvents = new SetupPriceEvents(problem);
        for (Event event : problem.timeline().map(Timeline::events).orElse(List.of())) {
            if (event instanceof Event.Apply apply) {
                apply.daemonSets().forEach(set -> changingDaemonSets.add(set.ref()));
            } else if (event instanceof Event.Delete delete) {
                changingDaemonSets.addAll(delete.objects());
            }
        }
    }

    /** Of the pods that its plan has on the groups' nodes, at their own prices and without the other nodes. */
    double ofPlan(Finalist setup) {
        Map<CompiledShape, Integer> counts = new LinkedHashMap<>();
        evaluator.place(setup).stream()
                .flatMap(node -> node.pods().stream())
                .filter(pod -> pod.shape().spec().role() == PodShape.Role.ORDINARY
                        && !pod.shape().isTerminating())
                .forEach(pod -> counts.merge(pod.shape(), 1, Integer::sum));
        List<RunningPodsBound.Pods> pods = new ArrayList<>();
        counts.forEach(
                (shape, count) -> pods.add(new RunningPodsBound.Pods(shape.spec(), count, List.of((double) count))));
        return bound(setup, node -> node.group() != null && setup.request().todaysGroups(), pods);
    }

    /** Of the whole simulation. The nodes outside the groups are paid for anyway, so their room is free. */
    double ofSimulation(Finalist setup) {
        Duration duration = problem.timeline().orElseThrow().duration();
        List<RunningPodMeter> meters = new ArrayList<>();
        Simulation run = evaluator.observe(setup, plane -> {
            meters.add(new RunningPodMeter(plane, duration));
            return meters.get(0);
        });
        Bill outside = new Bill();
        run.nodes().stream()
                .filter(node -> node.nodeGroup().isEmpty() && node.hourlyPrice().isPresent())
                .forEach(node -> outside.addSeconds(node.hourlyPrice(), node.endedAt() - node.requestedAt()));
        double atNodePrices = Bill.perHour(outside.total().orElseThrow(), run.durationSeconds())
                + bound(
                        setup,
                        node -> node.group() == null || setup.request().todaysGroups(),
                        meters.get(0).close());
        return RunBill.leastFor(problem.cluster().billing(), run.durationSeconds(), atNodePrices);
    }

    private double bound(Finalist setup, Predicate<LiveNode> stays, List<RunningPodsBound.Pods> pods) {
        Map<String, NodeGroup> groups = new LinkedHashMap<>();
        problem.candidates().forEach(group -> groups.put(group.name(), group));
        Cluster fresh = FreshStart.of(problem.cluster());
        List<DaemonSet> daemonSets = fresh.daemonSets();
        if (setup.request().todaysGroups() && problem.measuresStandingNodes()) {
            problem.cluster().nodeGroups().forEach(group -> groups.putIfAbsent(group.name(), group));
            daemonSets = problem.cluster().daemonSets();
        }
        Cluster candidates = fresh.toBuilder()
                .nodeGroups(groups.values().stream()
                        .map(group -> pricesOf(group).atLowestPrices(group))
                        .map(FreshStart::withoutNodes)
                        .toList())
                .daemonSets(daemonSets.stream()
                        .filter(set -> !changingDaemonSets.contains(set.ref()))
                        .toList())
                .build();
        return RunningPodsBound.of(
                candidates,
                problem.settings(),
                standingNodes(stays.and(node -> problem.measuresStandingNodes())),
                pods);
    }

    /** Nodes that only their names tell apart are taken together, or a large cluster would make a large programme. */
    private List<RunningPodsBound.StandingNodes> standingNodes(Predicate<LiveNode> stays) {
        Map<String, List<Pod>> podsByNode = problem.cluster().pods().stream()
                .filter(pod -> pod.node().isPresent() && pod.deleted().isEmpty())
                .collect(Collectors.groupingBy(pod -> pod.node().orElseThrow()));
        Map<List<?>, List<LiveNode>> alike = new LinkedHashMap<>();
        todaysNodes.stream().filter(stays).forEach(node -> {
            NodeSpec spec = node.node().spec();
            Map<String, String> labels = needs.selectedLabels(spec);
            labels.remove(Labels.HOSTNAME);
            List<?> key = List.of(
                    price(node),
                    spec.allocatable(),
                    spec.taints(),
                    labels,
                    spec.labels().getOrDefault(Labels.ZONE, ""));
            alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(node);
        });
        return alike.values().stream().map(nodes -> standing(nodes, podsByNode)).toList();
    }

    private RunningPodsBound.StandingNodes standing(List<LiveNode> nodes, Map<String, List<Pod>> podsByNode) {
        NodeSpec spec = nodes.get(0).node().spec();
        Map<String, Long> room = new TreeMap<>();
        Set<PodShape> held = new HashSet<>();
        for (LiveNode node : nodes) {
            Resources own = Resources.NONE;
            Resources ordinary = Resources.NONE;
            for (Pod pod : podsByNode.getOrDefault(node.name(), List.of())) {
                Resources requests = pod.shape().requests().with(Resources.PODS, 1);
                if (pod.shape().role() == PodShape.Role.ORDINARY) {
                    held.add(pod.shape());
                    ordinary = ordinary.plus(requests);
                } else if (pod.workload().filter(changingDaemonSets::contains).isEmpty()) {
                    own = own.plus(requests);
                }
            }
            for (Map.Entry<String, Long> amount : spec.allocatable().asMap().entrySet()) {
                room.merge(amount.getKey(), Math.max(0, amount.getValue() - own.get(amount.getKey())), Math::max);
            }
            // A node may hold more than it now offers.
            ordinary.asMap().forEach((name, amount) -> room.merge(name, amount, Math::max));
        }
        return new RunningPodsBound.StandingNodes(spec, Resources.of(room), price(nodes.get(0)), nodes.size(), held);
    }

    private PriceHistory pricesOf(NodeGroup group) {
        return prices.computeIfAbsent(group.name(), unused -> priceEvents.historyOf(group));
    }

    private double price(LiveNode node) {
        LiveNodeGroup group = node.group();
        return group == null
                ? 0
                : node.priceUnder(pricesOf(group.spec())).lowest().orElse(0);
    }
}
