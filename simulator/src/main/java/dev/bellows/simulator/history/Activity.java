package dev.bellows.simulator.history;

import java.util.List;

/**
 * What made a simulation's pods, and how well it was served.
 *
 * @param workloads each one that has a demand, in order of name
 */
public record Activity(List<WorkloadHistory> workloads) {
    /** Of a simulation with none of that. */
    public static final Activity NONE = new Activity(List.of());

    public Activity {
        workloads = List.copyOf(workloads);
    }
}
