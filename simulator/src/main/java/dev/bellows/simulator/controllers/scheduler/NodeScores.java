package dev.bellows.simulator.controllers.scheduler;

import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.timeline.Timeline;
import java.util.List;

/** Picks the best of the nodes that pass, by the default profile's scores and their integer arithmetic. */
final class NodeScores {
    private static final int TAINT_WEIGHT = 3;
    private static final int SPREAD_WEIGHT = 2;
    private static final int NODE_AFFINITY_WEIGHT = 2;
    private static final int POD_AFFINITY_WEIGHT = 2;
    private static final Taint SOFT_TAINT = new Taint(Taint.DELETION_CANDIDATE, "", Taint.Effect.PREFER_NO_SCHEDULE);

    private final SpreadScore spread;
    private final NodeAffinityScore nodeAffinity;
    private final PodAffinityScore affinities;
    private final boolean packs;

    NodeScores(
            SpreadScore spread, NodeAffinityScore nodeAffinity, PodAffinityScore affinities, Timeline.Scoring scoring) {
        this.affinities = affinities;
        this.nodeAffinity = nodeAffinity;
        this.spread = spread;
        packs = scoring == Timeline.Scoring.MOST_ALLOCATED;
    }

    /** Of {@code nodes}, which are in order of registration; a tie goes to the first. */
    NodeState best(LivePod pod, List<NodeState> nodes) {
        if (nodes.size() == 1) {
            return nodes.get(0);
        }
        CompiledShape shape = pod.shape();
        long[] totals = new long[nodes.size()];
        int[] taints = new int[nodes.size()];
        int maxTaints = 0;
        for (int i = 0; i < totals.length; i++) {
            NodeState node = nodes.get(i);
            Resources allocatable = node.kind().spec().allocatable();
            totals[i] = (fit(node.scoredCpuWith(shape), allocatable.cpuMillis())
                                    + fit(node.scoredMemoryWith(shape), allocatable.memoryBytes()))
                            / 2
                    + balanceGain(shape, node, allocatable);
            taints[i] = softTaints(shape.spec(), node);
            maxTaints = Math.max(maxTaints, taints[i]);
        }
        spread.add(pod, nodes, totals, SPREAD_WEIGHT);
        nodeAffinity.add(shape.spec(), nodes, totals, NODE_AFFINITY_WEIGHT);
        affinities.add(pod, nodes, totals, POD_AFFINITY_WEIGHT);
        int best = 0;
        for (int i = 0; i < totals.length; i++) {
            totals[i] -= taints[i] == 0 ? 0 : TAINT_WEIGHT * (100L * taints[i] / maxTaints);
            best = totals[i] > totals[best] ? i : best;
        }
        return nodes.get(best);
    }

    private long fit(long requested, long allocatable) {
        long used = Math.min(requested, allocatable);
        return allocatable == 0 ? 0 : (packs ? used : allocatable - used) * 100 / allocatable;
    }

    /** 75 where the pod leaves cpu and memory as evenly used as they were, and more where it evens them out. */
    private static long balanceGain(CompiledShape shape, NodeState node, Resources allocatable) {
        if (shape.cpu() == 0 && shape.memory() == 0) {
            return 0;
        }
        long with = balance(node.requestedCpu() + shape.cpu(), node.requestedMemory() + shape.memory(), allocatable);
        return 50 + (50 + with - balance(node.requestedCpu(), node.requestedMemory(), allocatable)) / 2;
    }

    private static long balance(long cpu, long memory, Resources allocatable) {
        double cpuShare = share(cpu, allocatable.cpuMillis());
        double memoryShare = share(memory, allocatable.memoryBytes());
        return (long) ((1 - Math.abs((cpuShare - memoryShare) / 2)) * 100);
    }

    private static double share(long requested, long allocatable) {
        return requested > allocatable ? 1 : (double) requested / allocatable;
    }

    private static int softTaints(PodShape pod, NodeState node) {
        int count = node.isSoftTainted() && !SOFT_TAINT.isToleratedBy(pod.tolerations()) ? 1 : 0;
        List<Taint> taints = node.kind().spec().taints();
        for (int i = 0; i < taints.size(); i++) {
            count += !taints.get(i).isHard() && !taints.get(i).isToleratedBy(pod.tolerations()) ? 1 : 0;
        }
        return count;
    }
}
