package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;

/** The ways in which Karpenter looks for nodes to disrupt, in the order in which it tries them. */
public enum DisruptionMethod {
    EMPTINESS(DisruptionReason.EMPTY),
    DRIFT(DisruptionReason.DRIFTED),
    MULTI_NODE_CONSOLIDATION(DisruptionReason.UNDERUTILIZED),
    SINGLE_NODE_CONSOLIDATION(DisruptionReason.UNDERUTILIZED);

    private final DisruptionReason reason;

    DisruptionMethod(DisruptionReason reason) {
        this.reason = reason;
    }

    public DisruptionReason reason() {
        return reason;
    }
}
