package dev.bellows.simulator.controllers.clusterautoscaler;

import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;

/** The Cluster Autoscaler, which resizes the cluster's node groups. */
public final class ClusterAutoscaler implements NodeAutoscaler {
    @Override
    public List<NodeSource> sourcesIn(LiveCluster cluster, ControllerSpecs specs) {
        return groupsOf(cluster);
    }

    static List<NodeSource> groupsOf(LiveCluster cluster) {
        return cluster.groups().stream()
                .map(group -> new NodeSource(
                        group.name(),
                        group.template(),
                        group.target(),
                        group.spec().maxSize(),
                        group.spec().hourlyPrice()))
                .toList();
    }

    @Override
    public RunningNodeAutoscaler create(Context context) {
        return new AutoscalerLoop(context);
    }
}
