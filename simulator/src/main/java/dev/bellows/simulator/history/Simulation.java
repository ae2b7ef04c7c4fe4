package dev.bellows.simulator.history;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.decision.PodCharges;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.CommitmentUse;
import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * A cluster's history over a stretch of time.
 *
 * @param nodeGroups every group, in the input's order
 * @param pendingPodSeconds the sum over all seconds of the pods that had no node
 * @param changes every resize, in order of time
 * @param nodes every node that was paid for, in order of request
 * @param unschedulable the pods at the end that no scale-up would help
 */
public record Simulation(
        Instant start,
        long durationSeconds,
        List<Group> nodeGroups,
        Cost cost,
        Utilization utilization,
        long pendingPodSeconds,
        Waiting waiting,
        PodCounts pods,
        List<WorkloadTotals> workloads,
        List<Change> changes,
        List<Incident> incidents,
        List<NodeLife> nodes,
        Series series,
        List<Unschedulable> unschedulable,
        List<Diagnostic> diagnostics,
        Activity activity) {

    /**
     * One node group's totals.
     *
     * @param cost absent if one of its nodes has no price
     * @param peak the most nodes that were paid for at once
     */
    public record Group(String name, double nodeHours, OptionalDouble cost, int peak) {}

    /**
     * What all nodes cost, those of no group too. It is absent, and has no parts, if a node has no price.
     *
     * @param monthly of the run stretched to a month of 730 hours, within the monthly caps
     * @param byNamespace each pod's share of its node, by its requests, for as long as it was there; in order of name
     * @param idle the rest: room that nothing requested, nodes that were yet to arrive, and unused commitments
     * @param commitments their part of the total; what is unused belongs to no node group
     */
    public record Cost(
            OptionalDouble total,
            OptionalDouble monthly,
            Map<String, Double> byNamespace,
            OptionalDouble idle,
            Optional<CommitmentUse> commitments,
            @Internal PodCharges charges) {
        @Internal
        public Cost {
            byNamespace = Collections.unmodifiableMap(new TreeMap<>(byNamespace));
        }

        /** Who pays the total; absent if that is. */
        public Optional<CostSplit> by(CostBy payer) {
            return charges.by(payer);
        }
    }

    /** Requested over allocatable, from 0 to 1, across all registered nodes and all time; no GPUs, no {@code gpu}. */
    public record Utilization(double cpu, double memory, OptionalDouble gpu) {}

    /**
     * How long pods went without a node, in seconds. Pods of negative priority, which are there to be displaced, and
     * pods that ran from the start are left out. One that never got a node counts until its deletion or the end.
     *
     * @param podSeconds the sum of all waits
     * @param delayed the pods that waited at all
     */
    public record Waiting(
            long pods, long delayed, long podSeconds, double mean, long p50, long p90, long p99, long max) {}

    /**
     * What became of every pod, without DaemonSet and mirror pods. {@code created} is the sum of the others.
     *
     * @param created the input's pods too
     * @param deleted by their controller, by an event, or by a vertical autoscaler
     * @param evicted by the autoscaler's drains
     * @param preempted by pods of higher priority
     * @param interrupted lost with their node
     * @param running at the end
     * @param pending at the end
     */
    public record PodCounts(
            long created,
            long completed,
            long deleted,
            long evicted,
            long preempted,
            long interrupted,
            long running,
            long pending) {}

    /**
     * One workload's totals.
     *
     * @param disrupted its pods that were evicted, preempted or interrupted
     * @param harmfulWaitSeconds the part of {@code pendingPodSeconds} that is neither the first start of the input's own
     *     pods nor a wait of pods of negative priority
     */
    public record WorkloadTotals(
            Ref workload,
            long pods,
            long pendingPodSeconds,
            long longestWait,
            long disrupted,
            long harmfulWaitSeconds) {}

    public Simulation {
        nodeGroups = List.copyOf(nodeGroups);
        workloads = List.copyOf(workloads);
        changes = List.copyOf(changes);
        incidents = List.copyOf(incidents);
        nodes = List.copyOf(nodes);
        unschedulable = List.copyOf(unschedulable);
        diagnostics = List.copyOf(diagnostics);
    }

    /** The pods that the autoscaler's drains evicted, without DaemonSet pods. */
    public long evictions() {
        return pods.evicted();
    }

    /** This simulation with more diagnostics, ahead of its own. */
    @Internal
    public Simulation withDiagnosticsFirst(List<Diagnostic> earlier) {
        List<Diagnostic> all = Diagnostic.concat(earlier, diagnostics);
        return new Simulation(
                start,
                durationSeconds,
                nodeGroups,
                cost,
                utilization,
                pendingPodSeconds,
                waiting,
                pods,
                workloads,
                changes,
                incidents,
                nodes,
                series,
                unschedulable,
                all,
                activity);
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }
}
