package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.optimum.packing.RunningPodsBound;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The input's nodes and DaemonSets as a lower bound over a whole run may count on them. */
final class BoundInputs {
    private final OptimizationProblem problem;
    private final PodNeeds needs;

    /** Those that an event changes or deletes. Their first size does not hold all through the run, so they count as nothing. */
    private final Set<Ref> changingDaemonSets = new HashSet<>();

    BoundInputs(OptimizationProblem problem, PodNeeds needs) {
        this.problem = problem;
        this.needs = needs;
        for (Event event : problem.timeline().map(Timeline::events).orElse(List.of())) {
            if (event instanceof Event.Apply apply) {
                apply.daemonSets().forEach(set -> changingDaemonSets.add(set.ref()));
            } else if (event instanceof Event.Delete delete) {
                changingDaemonSets.addAll(delete.objects());
            }
        }
    }

    /** The mean over the run, of those of these nodes that have a price. */
    static double hourlyCost(Simulation run, Predicate<NodeLife> counts) {
        Bill bill = new Bill();
        run.nodes().stream()
                .filter(node -> counts.test(node) && node.hourlyPrice().isPresent())
                .forEach(node -> bill.addSeconds(node.hourlyPrice(), node.endedAt() - node.requestedAt()));
        return Bill.perHour(bill.total().orElseThrow(), run.durationSeconds());
    }

    List<DaemonSet> unchanging(List<DaemonSet> daemonSets) {
        return daemonSets.stream()
                .filter(set -> !changingDaemonSets.contains(set.ref()))
                .toList();
    }

    /** Nodes that only their names tell apart are taken together, or a large cluster would make a large programme. */
    List<RunningPodsBound.StandingNodes> standingNodes(Stream<LiveNode> staying, ToDoubleFunction<LiveNode> price) {
        Map<String, List<Pod>> podsByNode = problem.cluster().pods().stream()
                .filter(pod -> pod.node().isPresent() && pod.deleted().isEmpty())
                .collect(Collectors.groupingBy(pod -> pod.node().orElseThrow()));
        Map<List<?>, List<LiveNode>> alike = new LinkedHashMap<>();
        staying.forEach(node -> {
            NodeSpec spec = node.node().spec();
            Map<String, String> labels = needs.selectedLabels(spec);
            labels.remove(Labels.HOSTNAME);
            List<?> key = List.of(
                    price.applyAsDouble(node),
                    spec.allocatable(),
                    spec.taints(),
                    labels,
                    spec.labels().getOrDefault(Labels.ZONE, ""));
            alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(node);
        });
        return alike.values().stream()
                .map(nodes -> standing(nodes, price.applyAsDouble(nodes.get(0)), podsByNode))
                .toList();
    }

    private RunningPodsBound.StandingNodes standing(
            List<LiveNode> nodes, double price, Map<String, List<Pod>> podsByNode) {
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
        return new RunningPodsBound.StandingNodes(spec, Resources.of(room), price, nodes.size(), held);
    }
}
