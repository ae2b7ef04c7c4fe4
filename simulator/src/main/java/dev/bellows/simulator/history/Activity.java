package dev.bellows.simulator.history;

import java.util.List;

/**
 * What made a simulation's pods, and how well it was served. Each list is in order of name.
 *
 * @param workloads each one that has a demand
 * @param services Knative's
 * @param fleets Agones'
 * @param queues Kueue's ClusterQueues
 */
public record Activity(
        List<WorkloadHistory> workloads,
        List<ServiceHistory> services,
        List<FleetHistory> fleets,
        List<QueueHistory> queues) {
    /** Of a simulation with none of that. */
    public static final Activity NONE = new Activity(List.of());

    public Activity {
        workloads = List.copyOf(workloads);
        services = List.copyOf(services);
        fleets = List.copyOf(fleets);
        queues = List.copyOf(queues);
    }

    /** Without Kueue. */
    public Activity(List<WorkloadHistory> workloads, List<ServiceHistory> services, List<FleetHistory> fleets) {
        this(workloads, services, fleets, List.of());
    }

    /** With workloads alone. */
    public Activity(List<WorkloadHistory> workloads) {
        this(workloads, List.of(), List.of());
    }
}
