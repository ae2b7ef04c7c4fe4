package dev.bellows.simulator.controllers.karpenter.api;

/** Why Karpenter disrupts a node of its own accord. {@link #toString()} is its word. */
public enum DisruptionReason {
    EMPTY("Empty"),
    DRIFTED("Drifted"),
    UNDERUTILIZED("Underutilized");

    private final String text;

    DisruptionReason(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
