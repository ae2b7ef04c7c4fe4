package dev.bellows.simulator.controllers.clusterautoscaler.scaleup;

import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cluster.TemplateNode;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.Map;

/** Tells the expanders how each group stands: its size, its limits, and its node as the autoscaler sees it. */
final class OfferedGroups {
    private record DaemonSetLoad(TemplateNode template, Resources requested) {}

    /** A template outlasts many decisions, so its pods are added up once. */
    private final Map<LiveNodeGroup, DaemonSetLoad> loads = new HashMap<>();

    ScaleUpOption option(LiveNodeGroup group, BinpackingEstimator.Estimate estimate) {
        NodeGroup spec = group.spec();
        NodeGroup seen = group.templates()
                .provided()
                .map(provided -> spec.toBuilder().node(provided.node()).build())
                .orElse(spec);
        return new ScaleUpOption(seen, estimate.nodeCount(), estimate.pods())
                .withGroupSize(GroupSize.of(group.target(), spec.minSize(), spec.maxSize()))
                .withDaemonSetLoad(daemonSetLoad(group));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two templates pod by pod would cost what is saved.
    private Resources daemonSetLoad(LiveNodeGroup group) {
        TemplateNode template = group.templates().drawn();
        DaemonSetLoad load = loads.get(group);
        if (load == null || load.template() != template) {
            load = new DaemonSetLoad(template, template.requested());
            loads.put(group, load);
        }
        return load.requested();
    }
}
