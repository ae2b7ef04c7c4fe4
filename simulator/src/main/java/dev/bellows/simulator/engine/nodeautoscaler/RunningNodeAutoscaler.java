package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.history.Activity;
import java.util.List;

/** A node autoscaler in one simulation. Whenever the clock stops it acts last, after the controllers and the scheduler. */
public interface RunningNodeAutoscaler extends NodeSources {
    /** Takes up what was under way when the run began. The input's pods are on their nodes. */
    void start();

    /** Something has changed that no observer is told of, so it must not skip its next loop. */
    void markDirty();

    /** Does what is due now. */
    void tick();

    /** The next millisecond at which {@link #tick} could do something, unless the cluster changes before. */
    long nextTickMillis();

    /** At the end of the run: the nodes that it has launched and that would still come. */
    List<BootingNode> bootingNodes();

    /** At the end of the run: the pending pods that it can give no node, and why. */
    List<Unschedulable> unschedulable();

    /** At the end of a run of so many seconds: what held it back. */
    default List<Diagnostic> finalWarnings(long end) {
        return List.of();
    }

    /** Adds its own part to the result, after all else has been asked. */
    default void finish(Activity.Builder result) {}
}
