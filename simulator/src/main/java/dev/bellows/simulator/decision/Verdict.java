package dev.bellows.simulator.decision;

/** Whether a node can go, or the first reason why not. {@link #toString()} is the autoscaler's own word. */
public enum Verdict {
    UNNEEDED("Unneeded"),
    NOT_AUTOSCALED("NotAutoscaled"),
    /** Bellows' word: the node is still starting, so the autoscaler does not look at it. */
    UPCOMING("Upcoming"),
    NODE_GROUP_MIN_SIZE_REACHED("NodeGroupMinSizeReached"),
    /** Bellows' word: {@code scale-down-enabled} is false, or the autoscaler has halted on an unhealthy cluster. */
    SCALE_DOWN_DISABLED("ScaleDownDisabled"),
    CURRENTLY_BEING_DELETED("CurrentlyBeingDeleted"),
    SCALE_DOWN_DISABLED_ANNOTATION("ScaleDownDisabledAnnotation"),
    SCALE_DOWN_UNREADY_DISABLED("ScaleDownUnreadyDisabled"),
    NOT_UNDERUTILIZED("NotUnderutilized"),
    NOT_REPLICATED("NotReplicated"),
    UNMOVABLE_KUBE_SYSTEM_POD("UnmovableKubeSystemPod"),
    NOT_SAFE_TO_EVICT_ANNOTATION("NotSafeToEvictAnnotation"),
    LOCAL_STORAGE_REQUESTED("LocalStorageRequested"),
    NOT_ENOUGH_PDB("NotEnoughPdb"),
    NO_PLACE_TO_MOVE_PODS("NoPlaceToMovePods"),
    BLOCKED_BY_ON_COMPLETION_POD("BlockedByOnCompletionPod"),
    /** This and those that follow are Bellows' words for Karpenter, which has only sentences. */
    NOT_MANAGED("NotManaged"),
    NOT_INITIALIZED("NotInitialized"),
    DELETING("Deleting"),
    NOMINATED("Nominated"),
    DO_NOT_DISRUPT("DoNotDisrupt"),
    NODE_POOL_NOT_FOUND("NodePoolNotFound"),
    MULTIPLE_PDBS("MultiplePdbs"),
    NOT_CONSOLIDATABLE("NotConsolidatable"),
    /** The NodePool's disruption budget, not a PodDisruptionBudget. */
    NOT_ENOUGH_BUDGET("NotEnoughBudget"),
    SPOT_TO_SPOT_DISABLED("SpotToSpotDisabled"),
    NO_CHEAPER_REPLACEMENT("NoCheaperReplacement"),
    /** Nothing holds the node, but Karpenter carries out one command at a time. */
    WAITS_ITS_TURN("WaitsItsTurn"),
    /** Karpenter's next command takes the node. */
    DISRUPTED("Disrupted");

    private final String text;

    Verdict(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
