package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * So many pods of one batch that a pass finds places for.
 *
 * @param from the node that they are bound to; null for pending ones
 */
public record PodsToPlace(
        PodBatch batch, int count, @Nullable StateNode from) {
    public static PodsToPlace pending(PodBatch batch, int count) {
        return new PodsToPlace(batch, count, null);
    }

    /** The movable pods of a node. */
    public static List<PodsToPlace> leaving(StateNode node) {
        List<PodsToPlace> pods = new ArrayList<>();
        for (PodBatch pod : node.pods()) {
            if (StateNode.isMovable(pod)) {
                pods.add(new PodsToPlace(pod, 1, node));
            }
        }
        return pods;
    }

    public boolean isPending() {
        return from == null;
    }

    PodsToPlace withCount(int value) {
        return value == count ? this : new PodsToPlace(batch, value, from);
    }
}
