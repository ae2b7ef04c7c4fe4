package dev.bellows.simulator.model;

/** Why a pod's claim has no volume as the input stands, where it is taken to get one in time. */
public enum AssumedClaim {
    MISSING("a claim that is not in the input"),
    WITHOUT_CLASS("an unbound claim whose StorageClass is not in the input"),
    IMMEDIATE("a claim that is not bound yet, though its StorageClass binds Immediately");

    private final String text;

    AssumedClaim(String text) {
        this.text = text;
    }

    /** What the pod has, in words. */
    @Override
    public String toString() {
        return text;
    }
}
