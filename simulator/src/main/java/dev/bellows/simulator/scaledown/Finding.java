package dev.bellows.simulator.scaledown;

import dev.bellows.simulator.cluster.Budget;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.scheduling.PodBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one node, with the facts behind it. Words are made only for those that are shown.
 *
 * @param pod the pod that holds the node
 * @param budget the budget that holds that pod
 * @param moves for an unneeded node, the pods that would have to move
 */
public record Finding(
        Member node,
        Verdict verdict,
        @Nullable PodBatch pod,
        @Nullable Budget budget,
        List<PodBatch> moves) {
    static Finding of(Member node, Verdict verdict) {
        return new Finding(node, verdict, null, null, List.of());
    }

    static Finding heldBy(Member node, Verdict verdict, PodBatch pod) {
        return new Finding(node, verdict, pod, null, List.of());
    }
}
