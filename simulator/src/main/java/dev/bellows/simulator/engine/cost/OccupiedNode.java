package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.NodeSpec;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A node that a plan pays for.
 *
 * @param name absent for one that has yet to register
 *
 * @param pods an entry for each, DaemonSet pods too
 */
public record OccupiedNode(
        Optional<String> name, NodeSpec spec, OptionalDouble hourlyPrice, Coverage coverage, List<PodBatch> pods) {}
