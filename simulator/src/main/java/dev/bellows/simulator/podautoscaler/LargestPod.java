package dev.bellows.simulator.podautoscaler;

import dev.bellows.simulator.cluster.GroupState;
import dev.bellows.simulator.cluster.LiveCluster;
import dev.bellows.simulator.cluster.Template;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.scheduling.ClusterState;
import dev.bellows.simulator.scheduling.Shape;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds how large a workload's pods could be. */
final class LargestPod {
    private LargestPod() {}

    /** The room on a new node of the largest group that would take such pods, or else on the largest such node. */
    static Optional<Resources> of(PodShape pod, LiveCluster cluster, Timeline.Weights weights) {
        ClusterState state = cluster.state();
        Shape shape = state.shape(pod);
        Resources overhead = pod.containers().overhead();
        List<Resources> rooms = new ArrayList<>();
        state.fork();
        for (GroupState group : cluster.groups()) {
            Template template = group.template();
            if (group.spec().maxSize() > 0 && shape.isWelcomeOn(template.addTo(state))) {
                rooms.add(room(template.kind().spec(), template.requested().plus(overhead)));
            }
        }
        state.revert();
        if (rooms.isEmpty()) {
            cluster.members().stream()
                    .filter(member -> shape.isWelcomeOn(member.state()))
                    .forEach(member -> rooms.add(room(member.node().spec(), overhead)));
        }
        return rooms.stream().max(Comparator.comparingDouble(weights::of));
    }

    private static Resources room(NodeSpec node, Resources taken) {
        Resources room = Resources.NONE;
        for (String resource : List.of(Resources.CPU, Resources.MEMORY, Resources.PODS)) {
            room = room.with(resource, Math.max(0, node.allocatable().get(resource) - taken.get(resource)));
        }
        return room;
    }
}
