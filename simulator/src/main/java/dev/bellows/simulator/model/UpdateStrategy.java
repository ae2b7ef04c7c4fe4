package dev.bellows.simulator.model;

import java.util.Optional;

/** How a custom kind's own controller replaces its pods, as far as a plan must know. Implementations are immutable. */
public interface UpdateStrategy {
    /** The label that tells its pods of one template from those of another. */
    String revisionLabel();

    /** The most pods that an update runs beyond so many replicas. */
    int peakSurge(int replicas);

    /** Whether an update goes on, by stopping old pods first, where its surge has no room. */
    boolean mayStopOldPodsFirst(int replicas);

    /** Whether it cannot end unless all of its surge has room at once. */
    boolean needsWholeSurge();

    /** The other workload whose pod template it uses, if any. */
    Optional<Ref> templateSource();
}
