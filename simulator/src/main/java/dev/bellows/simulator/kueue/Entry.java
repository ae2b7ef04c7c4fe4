package dev.bellows.simulator.kueue;

/** One Kueue Workload. Compared by identity; where it stands is the {@link Admitter}'s to know. */
public final class Entry {
    private final String name;
    private final Claim claim;
    private final long order;

    /** The order is unique, and stands for creation time and then UID. */
    public Entry(String name, Claim claim, long order) {
        this.name = name;
        this.claim = claim;
        this.order = order;
    }

    public String name() {
        return name;
    }

    public Claim claim() {
        return claim;
    }

    public long order() {
        return order;
    }

    @Override
    public String toString() {
        return name;
    }
}
