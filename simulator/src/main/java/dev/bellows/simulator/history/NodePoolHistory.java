package dev.bellows.simulator.history;

import dev.bellows.simulator.model.Ref;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * One of Karpenter's NodePools: what it ran, and its churn.
 *
 * @param name as in {@link Simulation#nodeGroups()}
 * @param nodes all that it had, those of the input too
 * @param launched those that it launched during the run
 * @param removed its nodes that went, by reason
 * @param lifetimes of those nodes; absent if none went
 * @param evictions by its drains, the most first; pods that the cloud interrupted are not among them
 * @param machines the most node-hours first
 */
public record NodePoolHistory(
        String name,
        long nodes,
        long launched,
        Map<Change.Reason, Long> removed,
        Optional<Lifetimes> lifetimes,
        List<WorkloadEvictions> evictions,
        List<Machines> machines) {

    /** From a node's launch, which may be before the run, until it was gone; in seconds. */
    public record Lifetimes(long min, long p50, double mean, long max) {}

    /** How many of a workload's pods were evicted. */
    public record WorkloadEvictions(Ref workload, long pods) {}

    /**
     * Its nodes of one instance type and capacity type.
     *
     * @param cost absent if one of them has no price
     * @param nodes those paid for, over time
     */
    public record Machines(
            NodePurchase purchase, long launched, double nodeHours, int peak, OptionalDouble cost, Curve nodes) {}

    public NodePoolHistory {
        removed = Collections.unmodifiableMap(new TreeMap<>(removed));
        evictions = List.copyOf(evictions);
        machines = List.copyOf(machines);
    }

    /** The nodes that went, for whatever reason. */
    public long removedNodes() {
        return removed.values().stream().mapToLong(Long::longValue).sum();
    }

    public double nodeHours() {
        return machines.stream().mapToDouble(Machines::nodeHours).sum();
    }

    /** The pods of all workloads that its drains evicted. */
    public long evictedPods() {
        return evictions.stream().mapToLong(WorkloadEvictions::pods).sum();
    }
}
