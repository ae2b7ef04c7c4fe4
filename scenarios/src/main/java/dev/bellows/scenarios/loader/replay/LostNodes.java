package dev.bellows.scenarios.loader.replay;

import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds the nodes that the cloud took away. The Cluster Autoscaler taints a node while it is unneeded and while it
 * removes it, and an upgrade cordons it, so one that went with none of those taints was lost.
 */
final class LostNodes {
    private static final List<String> TAINTS_OF_REMOVAL =
            List.of(Taint.DELETION_CANDIDATE, Taint.TO_BE_DELETED, "node.kubernetes.io/unschedulable");

    private LostNodes() {}

    /** Takes the recorded nodes by the name of their group. */
    static List<Event> asInterruptions(Map<String, List<RecordedNode>> byGroup, Cluster start, Timeline stated) {
        List<Event> events = new ArrayList<>();
        for (NodeGroup group : start.nodeGroups()) {
            List<RecordedNode> nodes = byGroup.getOrDefault(group.name(), List.of());
            // Only a candidate's taint lasts long enough for its absence to say something, and it can be switched off.
            boolean showsCandidates =
                    nodes.stream().anyMatch(node -> node.taintKeys().contains(Taint.DELETION_CANDIDATE));
            if (!showsCandidates || hasStatedInterruptions(group, stated)) {
                continue;
            }
            Map<Long, Integer> lost = new TreeMap<>();
            for (RecordedNode node : nodes) {
                if (node.to() < stated.duration().toSeconds()
                        && Collections.disjoint(node.taintKeys(), TAINTS_OF_REMOVAL)) {
                    lost.merge(node.to(), 1, Integer::sum);
                }
            }
            lost.forEach((second, count) ->
                    events.add(new Event.Interrupt(Duration.ofSeconds(second), group.name(), count)));
        }
        return events;
    }

    private static boolean hasStatedInterruptions(NodeGroup group, Timeline stated) {
        return stated.interruptionsPerHour().getOrDefault(group.name(), 0.0) > 0
                || stated.events().stream()
                        .anyMatch(event -> event instanceof Event.Interrupt interrupt
                                && interrupt.nodeGroup().equals(group.name()));
    }
}
