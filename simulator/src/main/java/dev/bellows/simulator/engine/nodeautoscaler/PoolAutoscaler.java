package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.Set;

/** A node autoscaler that has no node groups: it chooses each machine itself, within what its pools allow. */
public interface PoolAutoscaler extends NodeAutoscaler {
    /**
     * A scenario with one of a pool's constraints lifted.
     *
     * @param kind what sort of constraint it is, as one word
     * @param constraint as it stands, in words
     * @param risk what it guards against, which no run shows
     * @param settings the {@code KEY=VALUE} of each {@code --set} that makes the same change
     */
    record Relaxation(
            String pool, String kind, String constraint, String risk, List<String> settings, ControllerSpecs specs) {}

    /** As people call it. */
    String name();

    /** The names of the input's nodes that are its own. */
    Set<String> ownNodes(ControllerSpecs specs);

    /** As {@link #sourcesIn}, with those of every later version of a pool. */
    List<NodeSource> sourcesThroughRun(LiveCluster cluster, ControllerSpecs specs);

    /** One for each constraint that can hold something back, in the input's order. */
    List<Relaxation> relaxations(ControllerSpecs specs);

    /** The specs with that node no longer annotated against disruption. */
    ControllerSpecs allowingDisruptionOf(String node, ControllerSpecs specs);
}
