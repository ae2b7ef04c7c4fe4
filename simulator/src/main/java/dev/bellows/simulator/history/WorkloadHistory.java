package dev.bellows.simulator.history;

import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * One workload under its demand and its pod autoscalers.
 *
 * @param autoscalers its HPA, VPA or MPA
 * @param cost its pods' shares of their nodes; absent if the total cost is
 * @param scalings in order of time
 * @param recommenders a VPA's, or an MPA's in their order
 * @param backlog present if its demand is a queue, whose messages are never unserved
 */
public record WorkloadHistory(
        Ref workload,
        List<Ref> autoscalers,
        Served served,
        Pods pods,
        OptionalDouble cost,
        Course course,
        List<Scaling> scalings,
        List<Advice> recommenders,
        Optional<BacklogHistory> backlog) {
    /**
     * What became of the demand.
     *
     * @param unserved the requests that found no ready pod, or no cpu
     * @param saturatedSeconds in which some did
     */
    public record Served(double requests, double unserved, long saturatedSeconds, long oomKills) {}

    /**
     * Its pods over the whole run.
     *
     * @param meanReplicas with the two that follow, of {@code spec.replicas}
     * @param lastRequests of a pod that would be made at the end
     * @param cpuUtilization used over requested, of the pods that had a node; absent without requests
     * @param resized the pods that were given other requests, in place or by eviction
     */
    public record Pods(
            double meanReplicas,
            int peakReplicas,
            int lastReplicas,
            Resources lastRequests,
            OptionalDouble cpuUtilization,
            OptionalDouble memoryUtilization,
            long resized) {}

    /**
     * The same over time.
     *
     * @param demand with {@code unserved}, requests a second
     * @param cpuRequestMillis with {@code memoryRequestBytes}, of the mean pod that has a node
     * @param cpuUtilization with {@code memoryUtilization}, used over requested, where 1 is all of it
     */
    public record Course(
            Curve demand,
            Curve unserved,
            Curve replicas,
            Curve readyPods,
            Curve cpuRequestMillis,
            Curve memoryRequestBytes,
            Curve cpuUtilization,
            Curve memoryUtilization) {}

    /**
     * What one recommender advised.
     *
     * @param acting whether its advice was followed
     * @param replicas with the two that follow, for a whole pod; NaN while it had given no such advice
     * @param meanHourlyWorth the replicas times the requests that it advised, at the pod rates. Where it gave no advice
     *     on one of them, the workload's own stands in
     * @param lastReplicas absent if it never advised on them
     * @param lastSizes empty likewise
     */
    public record Advice(
            String name,
            boolean acting,
            Curve replicas,
            Curve cpuRequestMillis,
            Curve memoryRequestBytes,
            double meanHourlyWorth,
            OptionalInt lastReplicas,
            List<Sizing> lastSizes,
            String lastReason) {
        public Advice {
            lastSizes = List.copyOf(lastSizes);
        }
    }

    public WorkloadHistory {
        autoscalers = List.copyOf(autoscalers);
        scalings = List.copyOf(scalings);
        recommenders = List.copyOf(recommenders);
    }

    /** Of a demand that is no queue. */
    public WorkloadHistory(
            Ref workload,
            List<Ref> autoscalers,
            Served served,
            Pods pods,
            OptionalDouble cost,
            Course course,
            List<Scaling> scalings,
            List<Advice> recommenders) {
        this(workload, autoscalers, served, pods, cost, course, scalings, recommenders, Optional.empty());
    }
}
