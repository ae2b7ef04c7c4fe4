package dev.bellows.simulator.plan;

import dev.bellows.simulator.Internal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What is left once a plan's new nodes have come and the autoscaler has removed every node that it would.
 *
 * @param plan the scale-ups that came first
 * @param hourlyCost of the nodes that are left, those of no group included; absent if one has no price
 * @param monthlyCost of the same, within their monthly caps
 * @param nodeGroups the size of every group, in the input's order
 * @param removedNodes the input's nodes that are gone, in the order in which they went
 * @param evictions the pods that were moved on the way
 */
@Internal
public record SettledCluster(
        Plan plan,
        OptionalDouble hourlyCost,
        OptionalDouble monthlyCost,
        Map<String, Integer> nodeGroups,
        List<String> removedNodes,
        int evictions) {
    public SettledCluster {
        nodeGroups = Collections.unmodifiableMap(new LinkedHashMap<>(nodeGroups));
        removedNodes = List.copyOf(removedNodes);
    }

    /** The same, after a plan that has been completed with admissions or warnings. */
    public SettledCluster withPlan(Plan value) {
        return new SettledCluster(value, hourlyCost, monthlyCost, nodeGroups, removedNodes, evictions);
    }
}
