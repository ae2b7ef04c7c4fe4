package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A node that Karpenter's next command leaves alone.
 *
 * @param drift why it is drifted, in words; absent if it is not
 * @param blockers all that hold it, the one that Karpenter meets first at the front; never empty
 * @param hourlySaving what consolidating this node alone would save if no annotation, budget, wait, policy or feature
 *     gate held it; absent if its pods have no cheaper place, or its price is not known
 */
public record StayingNode(
        String name,
        Optional<String> nodePool,
        Optional<String> drift,
        List<DisruptionBlocker> blockers,
        OptionalDouble hourlySaving) {
    public StayingNode {
        blockers = List.copyOf(blockers);
        if (blockers.isEmpty()) {
            throw new IllegalArgumentException("node " + name + " needs a reason to stay");
        }
    }

    /** That of its first blocker. */
    public Verdict verdict() {
        return blockers.get(0).verdict();
    }

    /** Its first blocker in words. */
    public String detail() {
        return blockers.get(0).describe();
    }
}
