package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.SettledCluster;
import java.util.List;
import java.util.function.Supplier;

/**
 * Where one node autoscaler comes to rest.
 *
 * @param remaining the cluster that it leaves to the next, which is asked for only where there is one
 * @param nodes those that are left, which is asked only to say who pays
 */
public record Settlement(SettledCluster result, Supplier<Cluster> remaining, Supplier<List<OccupiedNode>> nodes) {}
