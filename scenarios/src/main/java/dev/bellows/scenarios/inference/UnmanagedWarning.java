package dev.bellows.scenarios.inference;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** The warning about each kind of {@link UnmanagedNodes} node. */
public enum UnmanagedWarning implements WarningCode {
    /** EKS Auto Mode adds and removes nodes, which is not predicted, and its fee is not in the costs. */
    AUTO_MODE_NODES(Diagnostic.Bearing.DOUBT),
    /** Karpenter's nodes came without their NodePool, so what it adds and removes is not predicted. */
    KARPENTER_NODES(Diagnostic.Bearing.DOUBT),
    /** Pending pods are meant for a node pool or an autoscaler that is not in the input, so its nodes are left out. */
    POOL_NOT_IN_INPUT(Diagnostic.Bearing.DOUBT),
    /** Fargate may take pending pods and bills by the pod, so the cluster's cost is unknown. */
    FARGATE_NODES(Diagnostic.Bearing.DOUBT),
    /** Virtual nodes may take pending pods, and bill by the pod at rates that are not known. */
    VIRTUAL_NODES(Diagnostic.Bearing.DOUBT),
    /** Control-plane nodes are taken to be in no node group. */
    CONTROL_PLANE_NODES(Diagnostic.Bearing.ASSUMPTION);

    private final Diagnostic.Bearing bearing;

    UnmanagedWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
