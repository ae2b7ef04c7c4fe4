package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import java.util.ArrayList;
import java.util.List;

/** The pods of one shape in one pass. */
final class QueuedPods {
    /** Takes a node, and how many pods leave it. */
    interface OriginVisitor {
        void visit(ExistingNode node, int pods);
    }

    final KarpenterPod pod;
    final List<Requirements> volumeAlternatives;

    /** The pod whole, and then as it has been relaxed so far. */
    final List<PodAttempt> attempts = new ArrayList<>(1);

    /** How many pods the pass had placed when one of these last failed for certain. */
    int failedAt = -1;

    private final List<ExistingNode> origins = new ArrayList<>(0);
    private final IntArrayList leaving = new IntArrayList(0);

    QueuedPods(KarpenterPod pod, List<Requirements> volumeAlternatives) {
        this.pod = pod;
        this.volumeAlternatives = volumeAlternatives;
    }

    void addOrigin(ExistingNode node, int pods) {
        origins.add(node);
        leaving.add(pods);
    }

    boolean isMoving() {
        return !origins.isEmpty();
    }

    void forEachOrigin(OriginVisitor visitor) {
        for (int i = 0; i < origins.size(); i++) {
            visitor.visit(origins.get(i), leaving.get(i));
        }
    }
}
