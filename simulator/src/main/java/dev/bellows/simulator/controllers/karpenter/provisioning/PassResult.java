package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Misfit;
import java.util.List;
import java.util.Map;

/** Where one pass put its pods. The counts in it add up to those that it was given. */
public record PassResult(List<NewNodeClaim> nodeClaims, List<Nomination> nominations, List<Unplaced> unplaced) {
    /** Pods that go to an existing node. */
    public record Nomination(StateNode node, PodsToPlace pods) {}

    /**
     * Pods without a place.
     *
     * @param ignored Karpenter does not even try them
     * @param reasons by pool, in the order in which pools are tried; empty unless the pass was asked to explain
     */
    public record Unplaced(PodsToPlace pods, boolean ignored, Map<String, List<Misfit>> reasons) {}
}
