package dev.bellows.simulator.scheduler;

import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.cluster.Budget;
import dev.bellows.simulator.cluster.Budgets;
import dev.bellows.simulator.cluster.LiveCluster;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.scheduling.ClusterState;
import dev.bellows.simulator.scheduling.Filters;
import dev.bellows.simulator.scheduling.NodeState;
import dev.bellows.simulator.scheduling.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Room for a pod on one node, made by removing pods of lower priority.
 *
 * @param victims the most important first
 * @param violations how many of them a disruption budget would have kept; preemption only prefers not to break one
 */
record Preemption(Member node, List<LivePod> victims, int violations) {
    private static final Comparator<LivePod> MOST_IMPORTANT_FIRST =
            Comparator.comparingInt(Preemption::priority).reversed().thenComparingLong(LivePod::boundAt);

    private static final Comparator<Preemption> LEAST_HARM_FIRST = Comparator.comparingInt(Preemption::violations)
            .thenComparingInt(one -> priority(one.victims().get(0)))
            // Shifted above 0, so that more victims are never better for being of negative priority.
            .thenComparingLong(one -> one.victims().stream()
                    .mapToLong(pod -> priority(pod) + (1L << 31))
                    .sum())
            .thenComparingInt(one -> one.victims().size())
            .thenComparingLong(one -> -one.victims().get(0).boundAt());

    /** The least harmful way to make room for a pod that fits no node, or null if there is none. */
    static @Nullable Preemption find(LiveCluster cluster, LivePod pod) {
        Preemption best = null;
        for (Member node : cluster.members()) {
            Preemption found = mayHelp(pod.shape(), node.state()) ? on(cluster, node, pod) : null;
            if (found != null && (best == null || LEAST_HARM_FIRST.compare(found, best) < 0)) {
                best = found;
            }
        }
        return best;
    }

    /** False if preemption on the node surely cannot help. */
    static boolean mayHelp(Shape shape, NodeState node) {
        return shape.spec().preempts() && node.lowestPriority() < shape.spec().priority() && node.isOpen();
    }

    /** Takes all lesser pods off, then puts back as many as leave room, those that a budget covers first. */
    private static @Nullable Preemption on(LiveCluster cluster, Member node, LivePod pod) {
        List<LivePod> lesser = ControlPlane.podsOn(node);
        lesser.removeIf(other -> priority(other) >= priority(pod) || !other.isOrdinary());
        lesser.sort(MOST_IMPORTANT_FIRST);
        ClusterState state = cluster.state();
        state.fork();
        lesser.forEach(other -> state.evict(other, node.state()));
        List<LivePod> victims = new ArrayList<>();
        Set<LivePod> covered = Set.of();
        if (Filters.passes(pod.shape(), node.state())) {
            covered = beyondBudgets(cluster.budgets(), lesser);
            for (LivePod other :
                    Stream.concat(covered.stream(), lesser.stream()).distinct().toList()) {
                state.place(other, node.state());
                if (!Filters.passes(pod.shape(), node.state())) {
                    state.evict(other, node.state());
                    victims.add(other);
                }
            }
        }
        state.revert();
        victims.sort(MOST_IMPORTANT_FIRST);
        return victims.isEmpty()
                ? null
                : new Preemption(node, victims, (int)
                        victims.stream().filter(covered::contains).count());
    }

    private static Set<LivePod> beyondBudgets(Budgets budgets, List<LivePod> pods) {
        Map<Budget, Integer> spent = new HashMap<>();
        Set<LivePod> beyond = new LinkedHashSet<>();
        for (LivePod pod : pods) {
            for (Budget budget : pod.fate() == null ? budgets.selecting(pod.shape()) : List.<Budget>of()) {
                if (spent.merge(budget, 1, Integer::sum) > budget.allowed()) {
                    beyond.add(pod);
                }
            }
        }
        return beyond;
    }

    private static int priority(LivePod pod) {
        return pod.shape().spec().priority();
    }
}
