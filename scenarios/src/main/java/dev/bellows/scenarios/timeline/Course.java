package dev.bellows.scenarios.timeline;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.timeline.Timeline;
import java.util.List;
import java.util.Optional;

/**
 * What a Scenario says of the time ahead.
 *
 * @param cluster with the pod times in its workloads
 * @param timeline absent without a {@code duration}
 * @param warnings those that concern only a simulation
 */
public record Course(Cluster cluster, Optional<Timeline> timeline, List<String> warnings) {}
