package dev.bellows.simulator.controllers.clusterautoscaler.scaleup;

import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cluster.TemplateNode;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the expanders how each group stands: its size, its limits, its price, and its node as the autoscaler sees it. */
final class OfferedGroups {

    /** Most groups run the same DaemonSets in every decision, so those are added up once. */
    private final Map<List<CompiledShape>, Resources> loads = new HashMap<>();

    ScaleUpOption option(LiveNodeGroup group, BinpackingEstimator.Estimate estimate) {
        NodeGroup spec = group.prices().atLatestPrices(group.spec());
        NodeGroup seen = group.templates()
                .provided()
                .map(provided -> spec.toBuilder().node(provided.node()).build())
                .orElse(spec);
        return new ScaleUpOption(seen, estimate.nodeCount(), estimate.pods())
                .withGroupSize(GroupSize.of(group.target(), spec.minSize(), spec.maxSize()))
                .withDaemonSetLoad(daemonSetLoad(group));
    }

    private Resources daemonSetLoad(LiveNodeGroup group) {
        TemplateNode template = group.templates().drawn();
        List<CompiledShape> shapes = new ArrayList<>(template.overhead().size());
        template.overhead().forEach(pod -> shapes.add(pod.shape()));
        return loads.computeIfAbsent(shapes, unused -> template.requested());
    }
}
