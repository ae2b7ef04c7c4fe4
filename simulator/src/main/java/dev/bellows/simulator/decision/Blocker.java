package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.Ref;
import java.util.Optional;

/**
 * One thing that holds a node.
 *
 * @param pod the one that it is about, as {@code namespace/name}
 * @param detail in words, with its numbers
 * @param cause absent where it passes by itself, or no one object is to blame
 */
public record Blocker(Verdict verdict, Optional<String> pod, String detail, Optional<Cause> cause) {
    /** A kind of rule that the cluster's owner can change. */
    public enum Rule {
        SAFE_TO_EVICT,
        DO_NOT_DISRUPT,
        DISRUPTION_BUDGET,
        SCALE_DOWN_DISABLED,
        UTILIZATION_THRESHOLD,
        MIN_SIZE,
        CONSOLIDATION_POLICY,
        CONSOLIDATE_AFTER,
        NODE_POOL_BUDGET
    }

    /** The rule, and the workload, bare pod, budget, node, node group or NodePool that has it. */
    public record Cause(Rule rule, Ref object) {
        public static final String NODE = "Node";

        /** A rule of a node, of a node group or of a NodePool, which have no namespace. */
        public static Cause of(Rule rule, String kind, String name) {
            return new Cause(rule, new Ref(kind, "", name));
        }
    }
}
