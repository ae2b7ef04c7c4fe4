package dev.bellows.simulator.history;

import dev.bellows.simulator.decision.Round;
import java.util.Optional;

/**
 * One change of a group's target size or a NodePool's nodes, or an attempt at one.
 *
 * @param delta 0 for a scale-up that was refused
 * @param detail the reason in words, with its numbers
 * @param round for a scale-up, refused or not: its options and their scores
 * @param purchase for a NodePool: what the nodes were bought as
 */
public record Change(
        long atSeconds,
        String nodeGroup,
        int delta,
        Reason reason,
        String detail,
        Optional<Round> round,
        Optional<NodePurchase> purchase) {
    /** Of a node group. */
    public Change(long atSeconds, String nodeGroup, int delta, Reason reason, String detail, Optional<Round> round) {
        this(atSeconds, nodeGroup, delta, reason, detail, round, Optional.empty());
    }

    /** Why the target changed. {@link #toString()} is the word in JSON. */
    public enum Reason {
        /** Pods were pending. */
        SCALE_UP("ScaleUp"),
        /** {@code enforce-node-group-min-size}. */
        MIN_SIZE("MinSize"),
        /** The cloud had no capacity, and said so: for a scale-up, or to replace nodes that were lost. */
        REFUSED("Refused"),
        /** Nodes did not arrive within {@code max-node-provision-time}. */
        TIMED_OUT("TimedOut"),
        /** Unneeded nodes with nothing to move were deleted. */
        EMPTY("Empty"),
        /** Unneeded nodes were drained and deleted. */
        DRAINED("Drained"),
        /** Karpenter launched nodes for the pods of others that it is about to remove. */
        REPLACEMENT("Replacement"),
        /** Karpenter moved the pods to other nodes, or to a cheaper one. */
        UNDERUTILIZED("Underutilized"),
        /** The nodes no longer matched their NodePool. */
        DRIFTED("Drifted"),
        /** The nodes reached their {@code expireAfter}. */
        EXPIRED("Expired"),
        /** The cloud took a NodePool's nodes away. */
        INTERRUPTED("Interrupted");

        private final String text;

        Reason(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
