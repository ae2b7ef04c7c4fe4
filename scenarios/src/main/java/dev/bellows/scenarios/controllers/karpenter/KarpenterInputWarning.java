package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** What the reader of Karpenter's objects warns of. */
enum KarpenterInputWarning implements WarningCode {
    /** A static NodePool, reserved capacity, a NodeOverlay or node repair is in use, and is not modelled. */
    KARPENTER_FEATURE_NOT_MODELLED(Bearing.DOUBT),
    /** A setting of Karpenter's Deployment has no value that can be read, so its default is taken. */
    KARPENTER_SETTING_UNREAD(Bearing.DOUBT),
    /** Karpenter's nodes came without their NodeClaims, which are made up from the nodes and their NodePools. */
    NODECLAIMS_ASSUMED(Bearing.ASSUMPTION),
    /** A NodeClaim has no machine yet, so it is left out and its pods count as pending. */
    NODECLAIM_NOT_LAUNCHED(Bearing.FINDING),
    /** A NodeClaim's Node is not in the input, so the pods on it are not known. */
    NODECLAIM_WITHOUT_NODE(Bearing.DOUBT),
    /** A NodeClaim's node came long ago and is still not initialized, while Karpenter goes on counting on its room. */
    NODECLAIM_STUCK(Bearing.FINDING),
    /** A dumped NodePool's budget has a schedule that Karpenter cannot read, so it allows no disruption. */
    BUDGET_SCHEDULE_INVALID(Bearing.FINDING),
    /** The input has settings or machines for Karpenter but no NodePool, so they have no effect. */
    NO_NODEPOOL(Bearing.FINDING);

    private final Bearing bearing;

    KarpenterInputWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
