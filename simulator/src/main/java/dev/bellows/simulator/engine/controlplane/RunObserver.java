package dev.bellows.simulator.engine.controlplane;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.model.DaemonSet;
import java.util.List;

/** Hears what happens in a run, at the second when it does. An observer changes no pod or node while it is told. */
public interface RunObserver {
    /** A pod exists from now on. It is pending unless {@link #podBound} follows at once. */
    default void podCreated(LivePod pod) {}

    default void podBound(LivePod pod) {}

    /** A pod has become ready, for the first time or after a restart. */
    default void podReady(LivePod pod) {}

    /** A running pod is about to be given other requests on its node. {@link #podResized} follows at once. */
    default void podResizing(LivePod pod, LiveNode node) {}

    default void podResized(LivePod pod) {}

    /** A pod has {@linkplain LivePod#endReason() ended}. If it had a node, it holds its room until it is released. */
    default void podEnded(LivePod pod) {}

    /** A pod that was bound to the node takes no more room. */
    default void podReleased(LivePod pod, LiveNode node) {}

    /** A node has registered that has been paid for since {@code requestedAt}. */
    default void nodeAdded(LiveNode node, long requestedAt) {}

    /** A node that was starting when the run began has become ready. {@link #nodeFreed} follows at once. */
    default void nodeStarted(LiveNode node) {}

    /** The node takes no more pods, as it is about to be taken away. */
    default void nodeCordoned(LiveNode node) {}

    /** The node has gone, after all its pods. */
    default void nodeRemoved(LiveNode node) {}

    /** The node has room that it lacked, or takes pods again. */
    default void nodeFreed(LiveNode node) {}

    /** The disruption budgets have been replaced. */
    default void budgetsChanged() {}

    /** These are the DaemonSets from now on. */
    default void daemonSetsChanged(List<DaemonSet> sets) {}

    default void resized(Change change) {}

    default void incident(Incident incident) {}
}
