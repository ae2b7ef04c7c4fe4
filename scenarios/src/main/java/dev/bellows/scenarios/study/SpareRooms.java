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
import java.util.List;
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
        double listPrice = listPrice(after.settled());
        double share =
                listPrice > 0 ? worth(taken, newPods(before, after, changed), after.settled(), weights) / listPrice : 0;
        return Optional.of(new SpareRoom(
                taken,
                beyond(allocatable, requested),
                after.hourlyCost().stream().map(cost -> cost * share).findFirst()));
    }

    private static double listPrice(Cluster settled) {
        return settled.nodes().stream()
                .mapToDouble(node -> node.hourlyPrice().orElse(0))
                .sum();
    }

    /** The pods of the changed workloads, and the bare pods that only the changed cluster has. */
    private static List<Pod> newPods(Side before, Side after, Set<Ref> changed) {
        Set<String> known = running(before.settled()).map(SpareRooms::name).collect(Collectors.toSet());
        return running(after.settled())
                .filter(pod -> pod.workload()
                        .filter(owner -> !owner.kind().equals(Ref.POD))
                        .map(changed::contains)
                        .orElseGet(() -> !known.contains(name(pod))))
                .toList();
    }

    private static String name(Pod pod) {
        return pod.shape().namespace() + "/" + pod.name();
    }

    /** Each resource at what these pods are charged for it on their own nodes, as one GPU costs twenty times another. */
    private static double worth(Resources taken, List<Pod> pods, Cluster settled, Timeline.Weights weights) {
        Map<String, Node> nodes = settled.nodes().stream().collect(Collectors.toMap(Node::name, node -> node));
        double worth = 0;
        for (Map.Entry<String, Long> resource : taken.asMap().entrySet()) {
            double charged = 0;
            long requested = 0;
            for (Pod pod : pods) {
                long amount = pod.shape().requests().get(resource.getKey());
                Node node = pod.node().map(nodes::get).orElse(null);
                if (amount > 0 && node != null) {
                    requested += amount;
                    charged += charge(Resources.of(Map.of(resource.getKey(), amount)), node, weights);
                }
            }
            worth += requested > 0 ? charged * (double) resource.getValue() / (double) requested : 0;
        }
        return worth;
    }

    private static double charge(Resources requests, Node node, Timeline.Weights weights) {
        double price = node.hourlyPrice().orElse(0);
        return price * new NodeWorth(node.spec(), price, weights).shareOf(requests);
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
