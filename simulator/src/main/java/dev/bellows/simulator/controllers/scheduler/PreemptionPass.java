package dev.bellows.simulator.controllers.scheduler;

import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.Repacker;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.UnplacedPods;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.PodPreemption;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The scheduler's turn before the autoscaler's: pending pods that fit no node preempt pods of lower priority, whose
 * successors are then pending in their place. Where nothing is preempted, all is left to the autoscaler's re-packing.
 */
public final class PreemptionPass {
    private final LiveCluster cluster;
    private final ClusterState state;
    private final PlanPods pods;
    private final Set<NodeState> freed = new LinkedHashSet<>();

    public PreemptionPass(LiveCluster cluster, PlanPods pods) {
        this.cluster = cluster;
        this.pods = pods;
        state = cluster.state();
    }

    public void run(Chance chance) {
        int lowest =
                state.nodes().stream().mapToInt(NodeState::lowestPriority).min().orElse(Integer.MAX_VALUE);
        Map<PodBatch, Integer> left = new HashMap<>();
        state.fork();
        for (long level = nextPriority(Long.MAX_VALUE); level > lowest; level = nextPriority(level)) {
            long priority = level;
            List<PodBatch> peers = pods.pending().stream()
                    .filter(pod -> pod.shape().spec().priority() == priority)
                    .toList();
            peers.forEach(pod -> left.put(pod, 0));
            Map<CompiledShape, PodPreemption.Search> searches = new HashMap<>();
            Set<CompiledShape> unplaceable = new HashSet<>();
            for (UnplacedPods.Entry entry : Repacker.repack(state, state.nodes(), peers, chance.at("preemption", level))
                    .entries()) {
                CompiledShape shape = entry.batch().shape();
                PodPreemption.Search search =
                        searches.computeIfAbsent(shape, unused -> new PodPreemption.Search(cluster, shape));
                int count = entry.count();
                while (count > 0 && !unplaceable.contains(shape) && place(entry.batch(), search)) {
                    count--;
                }
                left.put(entry.batch(), count);
                if (count > 0) {
                    unplaceable.add(shape);
                }
            }
        }
        if (freed.isEmpty()) {
            state.revert();
        } else {
            state.commit();
            pods.leave(left);
        }
    }

    /** The highest priority of a pending pod below that one. */
    private long nextPriority(long above) {
        return pods.pending().stream()
                .mapToLong(pod -> pod.shape().spec().priority())
                .filter(priority -> priority < above)
                .max()
                .orElse(Long.MIN_VALUE);
    }

    /** Gives a pod that fitted no node the room that earlier victims left, or makes some. */
    private boolean place(PodBatch pod, PodPreemption.Search search) {
        for (NodeState node : freed) {
            if (SchedulerFilters.passes(pod.shape(), node)) {
                state.place(pod, node);
                return true;
            }
        }
        PodPreemption room = search.next();
        if (room == null) {
            return false;
        }
        room.victims().forEach(victim -> pods.preempt(victim, room.node(), pod.workload()));
        state.place(pod, room.node().state());
        freed.add(room.node().state());
        return true;
    }
}
