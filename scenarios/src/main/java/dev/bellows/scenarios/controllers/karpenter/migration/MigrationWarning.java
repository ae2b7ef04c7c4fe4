package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** What to know of the NodePools that are made of node groups. */
public enum MigrationWarning implements WarningCode {
    /** A node class that init wrote has values that only you can fill in. */
    NODE_CLASS_TO_FILL_IN(Bearing.ASSUMPTION),
    /** A node group has a setting, such as a minimum size, that its NodePool cannot have. */
    GROUP_SETTING_NOT_MOVED(Bearing.FINDING),
    /** Karpenter takes over, but no NodePool has the name of a node group, so the group's nodes stay as they are. */
    GROUP_WITHOUT_NODEPOOL(Bearing.FINDING),
    /** Pods select today's nodes by something that no NodePool's nodes will have. */
    PODS_SELECT_NO_NODEPOOL(Bearing.FINDING),
    /** Pods that the Cluster Autoscaler may not evict lack the annotation that tells Karpenter so. */
    PODS_LOSE_EVICTION_GUARD(Bearing.FINDING);

    private final Bearing bearing;

    MigrationWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
