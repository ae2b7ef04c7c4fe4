package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

/** The sorts of reason why a node stays, in the order in which Karpenter meets them. {@link #toString()} is the word. */
public enum DisruptionVerdict {
    NOT_MANAGED("NotManaged"),
    NOT_INITIALIZED("NotInitialized"),
    DELETING("Deleting"),
    NOMINATED("Nominated"),
    DO_NOT_DISRUPT("DoNotDisrupt"),
    NODE_POOL_NOT_FOUND("NodePoolNotFound"),
    MULTIPLE_PDBS("MultiplePdbs"),
    NOT_ENOUGH_PDB("NotEnoughPdb"),
    NOT_CONSOLIDATABLE("NotConsolidatable"),
    /** This and those that follow are for candidates, which a method looks at and then leaves. */
    NOT_ENOUGH_BUDGET("NotEnoughBudget"),
    NO_PLACE_TO_MOVE_PODS("NoPlaceToMovePods"),
    SPOT_TO_SPOT_DISABLED("SpotToSpotDisabled"),
    NO_CHEAPER_REPLACEMENT("NoCheaperReplacement"),
    /** Nothing holds the node, but Karpenter carries out one command at a time. */
    WAITS_ITS_TURN("WaitsItsTurn");

    private final String text;

    DisruptionVerdict(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
