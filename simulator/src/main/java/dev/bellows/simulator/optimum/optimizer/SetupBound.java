package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.PriceHistory;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.optimum.packing.RunningPodsBound;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The lower bound for the pods that one setup really runs, on the candidates and on whatever else that setup has. */
final class SetupBound {
    private final OptimizationProblem problem;

    private final SetupEvaluator evaluator;
    private final Collection<LiveNode> todaysNodes;

    /** By group. Where events change a price, the bound goes by the least that it ever is. */
    private final Map<String, PriceHistory> prices = new HashMap<>();

    private final SetupPriceEvents priceEvents;
    private final BoundInputs inputs;

    SetupBound(
            OptimizationProblem problem, PodNeeds needs, SetupEvaluator evaluator, Collection<LiveNode> todaysNodes) {
        this.problem = problem;

        this.evaluator = evaluator;
        this.todaysNodes = todaysNodes;
        priceEvents = new SetupPriceEvents(problem);
        inputs = new BoundInputs(problem, needs);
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
        double atNodePrices =
                BoundInputs.hourlyCost(run, node -> node.nodeGroup().isEmpty())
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
                .daemonSets(inputs.unchanging(daemonSets))
                .build();
        return RunningPodsBound.of(
                candidates,
                problem.settings(),
                inputs.standingNodes(
                        todaysNodes.stream().filter(stays.and(node -> problem.measuresStandingNodes())), this::price),
                pods);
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
