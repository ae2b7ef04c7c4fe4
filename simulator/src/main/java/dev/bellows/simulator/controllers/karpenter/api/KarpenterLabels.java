package dev.bellows.simulator.controllers.karpenter.api;

/** Karpenter's own labels, annotations and taints. */
public final class KarpenterLabels {
    public static final String NODE_POOL = "karpenter.sh/nodepool";
    public static final String CAPACITY_TYPE = "karpenter.sh/capacity-type";
    public static final String REGISTERED = "karpenter.sh/registered";
    public static final String INITIALIZED = "karpenter.sh/initialized";
    public static final String DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt";

    /** The key of the taint on a node that is being disrupted. */
    public static final String DISRUPTED = "karpenter.sh/disrupted";

    /** The values of {@link #CAPACITY_TYPE}. */
    public static final String ON_DEMAND = "on-demand";

    public static final String SPOT = "spot";

    private KarpenterLabels() {}
}
