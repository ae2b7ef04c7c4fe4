package dev.bellows.scenarios.study;

import dev.bellows.scenarios.study.CostDiff.Side;
import dev.bellows.scenarios.study.CostDiff.SpareRoom;
import dev.bellows.simulator.engine.cost.NodeWorth;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.timeline.Timeline;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Measures the room that a change takes on nodes that are paid for already. */
final class SpareRooms {
    private SpareRooms() {}

    /** Only the {@code changed} workloads count, as where scale-down moves the others is chance. */
    static Optional<SpareRoom> of(Side before, Side after, Set<Ref> changed, Timeline.Weights weights) {
        Resources requested = requested(before.settled());
        Resources taken = beyond(requested(after.settled()), requested);
        if (weights.of(taken) <= 0) {
            return Optional.empty();
        }
        Resources allocatable = before.settled().nodes().stream()
                .map(node -> node.spec().allocatable())
                .reduce(Resources.NONE, Resources::plus);
        double more = costShare(after.settled(), changed, weights) - costShare(before.settled(), changed, weights);
        // Bare pods are no workload, and what is added may run on cheaper nodes than what is taken away.
        double share = more > 0 ? more : weights.of(taken) / Math.max(weights.of(allocatable), weights.of(taken));
        return Optional.of(new SpareRoom(
                taken,
                beyond(allocatable, requested),
                before.hourlyCost().stream().map(cost -> cost * share).findFirst()));
    }

    /** The part of the nodes' prices that these workloads are charged. */
    private static double costShare(Cluster settled, Set<Ref> workloads, Timeline.Weights weights) {
        Map<String, Node> nodes = settled.nodes().stream().collect(Collectors.toMap(Node::name, node -> node));
        double all = settled.nodes().stream()
                .mapToDouble(node -> node.hourlyPrice().orElse(0))
                .sum();
        double charged = running(settled)
                .filter(pod -> pod.workload().filter(workloads::contains).isPresent())
                .mapToDouble(pod -> pod.node()
                        .map(nodes::get)
                        .map(node -> charge(pod, node, weights))
                        .orElse(0.0))
                .sum();
        return all > 0 ? charged / all : 0;
    }

    private static double charge(Pod pod, Node node, Timeline.Weights weights) {
        double price = node.hourlyPrice().orElse(0);
        return price
                * new NodeWorth(node.spec(), price, weights).shareOf(pod.shape().requests());
    }

    private static Stream<Pod> running(Cluster settled) {
        return settled.pods().stream()
                .filter(pod -> pod.node().isPresent() && pod.deleted().isEmpty());
    }

    private static Resources requested(Cluster settled) {
        Map<String, Long> total = new HashMap<>();
        running(settled)
                .forEach(pod ->
                        pod.shape().requests().asMap().forEach((name, amount) -> total.merge(name, amount, Long::sum)));
        return Resources.of(total);
    }

    /** By how much each of the first amounts exceeds the second, if at all. */
    private static Resources beyond(Resources more, Resources less) {
        Map<String, Long> rest = new TreeMap<>(more.asMap());
        rest.replaceAll((name, amount) -> Math.max(0, amount - less.get(name)));
        return Resources.of(rest);
    }
}
