package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What a plan or a simulation finds in the cluster and its autoscaler. */
public enum ClusterWarning implements WarningCode {
    /** Some nodes have no room for a DaemonSet's pod. */
    DAEMONSET_DOES_NOT_FIT(Diagnostic.Bearing.FINDING),
    /** Nodes are still starting and nothing reports on their group, so the autoscaler is taken to have asked for them. */
    SCALE_UP_ASSUMED_OPEN(Diagnostic.Bearing.ASSUMPTION),
    /** Nodes are on their way, and the autoscaler does not count on them, as it has no scale-up open in their group. */
    NODES_NOT_COUNTED_ON(Diagnostic.Bearing.FINDING),
    /** Nodes that report themselves ready still have a start-up taint or lack their GPUs, long after they came. */
    NODES_NEVER_STARTED(Diagnostic.Bearing.FINDING),
    /** The autoscaler grows an empty group for pods that fit its template and will not fit its real nodes. */
    TEMPLATE_UNLIKE_REAL_NODE(Diagnostic.Bearing.FINDING),
    /** A pod's own scale-up delay has more than an hour to run, and a plan acts on the pod all the same. */
    POD_SCALE_UP_DELAYED(Diagnostic.Bearing.DOUBT),
    /** An expander, built in or a plug-in, remarks on its options. */
    EXPANDER(Diagnostic.Bearing.FINDING),
    /** An expander took something for granted that it was not told. */
    EXPANDER_ASSUMPTION(Diagnostic.Bearing.ASSUMPTION),
    /** An event scales a workload that does not exist at that time. */
    EVENT_WITHOUT_WORKLOAD(Diagnostic.Bearing.FINDING);

    private final Diagnostic.Bearing bearing;

    ClusterWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
