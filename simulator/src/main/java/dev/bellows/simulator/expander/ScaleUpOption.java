package dev.bellows.simulator.expander;

import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Resources;
import java.util.List;

/**
 * One way to grow: so many nodes of one group would hold these pods.
 *
 * @param group as it stands at this moment: {@code exists()} turns true once it has been chosen
 * @param pods in the order in which the estimator placed them
 */
public record ScaleUpOption(NodeGroup group, int nodeCount, List<Pods> pods) {
    /** A number of pods with the same effective requests. */
    public record Pods(Resources requests, int count) {}

    public ScaleUpOption {
        pods = List.copyOf(pods);
    }

    /** The group's name, which identifies the option. */
    public String name() {
        return group.name();
    }

    public int podCount() {
        int total = 0;
        for (Pods like : pods) {
            total += like.count();
        }
        return total;
    }
}
