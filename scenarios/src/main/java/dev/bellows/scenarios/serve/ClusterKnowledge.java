package dev.bellows.scenarios.serve;

import dev.bellows.simulator.model.Resources;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a server knows of the cluster at one decision, beyond what the autoscaler's request holds.
 *
 * @param registeredNodes replaces the scenario's count
 * @param totalRequests as in {@link dev.bellows.simulator.expander.ExpansionContext}
 * @param daemonSetLoads on one new node, by group id; a group that is not listed has an unknown one
 * @param groupSizes the present sizes, by group id, of the groups whose size is known
 */
public record ClusterKnowledge(
        OptionalInt registeredNodes,
        Optional<Resources> totalRequests,
        Map<String, Resources> daemonSetLoads,
        Map<String, Integer> groupSizes) {
    public ClusterKnowledge {
        daemonSetLoads = Map.copyOf(daemonSetLoads);
        groupSizes = Map.copyOf(groupSizes);
    }

    /** Of a cluster of which at most the number of nodes is known. */
    public static ClusterKnowledge ofSize(OptionalInt registeredNodes) {
        return new ClusterKnowledge(registeredNodes, Optional.empty(), Map.of(), Map.of());
    }

    OptionalInt sizeOf(String groupId) {
        Integer size = groupSizes.get(groupId);
        return size == null ? OptionalInt.empty() : OptionalInt.of(size);
    }
}
