package dev.bellows.simulator.history;

/**
 * Something that happened to the cluster and changed no target size.
 *
 * @param subject the node group, zone or node
 * @param detail in words, with its numbers
 */
public record Incident(long atSeconds, Kind kind, String subject, String detail) {
    /** What happened. {@link #toString()} is the word in JSON. */
    public enum Kind {
        OUT_OF_CAPACITY("OutOfCapacity"),
        INTERRUPTION("Interruption"),
        ZONE_OUTAGE("ZoneOutage"),
        PRICE_CHANGE("PriceChange"),
        /** A disruption budget held an eviction for longer than {@code max-pod-eviction-time}, so the node stays. */
        DRAIN_FAILED("DrainFailed");

        private final String text;

        Kind(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
