package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.Verdict;
import java.util.Optional;

/** One thing that keeps Karpenter from removing or replacing a node. */
public sealed interface DisruptionBlocker permits NodeBlocker, PodBlocker, NodePoolBlocker, TrialBlocker {
    Verdict verdict();

    /** In words, with its numbers: a clause without a full stop. */
    String describe();

    /** The pod that it is about, as {@code namespace/name}. */
    default Optional<String> blockingPod() {
        return Optional.empty();
    }

    /** What would have to change for that node to be rid of it; absent if it passes by itself, or nothing simple helps. */
    default Optional<Blocker.Cause> cause(String node) {
        return Optional.empty();
    }
}
