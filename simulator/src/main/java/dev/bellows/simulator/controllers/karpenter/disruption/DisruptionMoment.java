package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/**
 * What one loop needs to know beside the nodes and their pods.
 *
 * @param second the same moment as {@code now}, counted from the start of the run as the pods' times are
 * @param nodePools those that the provisioner has, unready ones too
 * @param pending the pods without a node, which take part in every trial
 * @param nominated the nodes to which provisioning has lately given a pod
 * @param unready the bound pods that are not ready
 */
public record DisruptionMoment(
        Instant now,
        long second,
        List<NodePool> nodePools,
        List<PodsToPlace> pending,
        Predicate<StateNode> nominated,
        Predicate<PodBatch> unready) {
    public DisruptionMoment {
        nodePools = List.copyOf(nodePools);
        pending = List.copyOf(pending);
    }
}
