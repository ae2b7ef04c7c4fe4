package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What disruption reads from a node's pods, worked out once for as long as they stay the same. */
final class NodePodSummary {
    /** The pods of one shape. */
    record SameShape(CompiledShape shape, List<PodBatch> pods, int movable) {}

    private static final double MAX_POD_COST = 10;

    private final PodBatch[] pods;
    private final CompiledShape[] shapes;
    private final List<SameShape> byShape = new ArrayList<>();
    private double evictionCost;
    private int movable;
    private long freeCpu;
    private long freeMemory;
    private long freeSlots;

    NodePodSummary(StateNode node) {
        pods = node.pods().toArray(new PodBatch[0]);
        shapes = new CompiledShape[pods.length];
        Map<CompiledShape, List<PodBatch>> groups = new LinkedHashMap<>();
        for (int i = 0; i < pods.length; i++) {
            shapes[i] = pods[i].shape();
            groups.computeIfAbsent(shapes[i], unused -> new ArrayList<>(2)).add(pods[i]);
        }
        Resources allocatable = node.spec().allocatable();
        freeCpu = allocatable.cpuMillis();
        freeMemory = allocatable.memoryBytes();
        freeSlots = allocatable.has(Resources.PODS) ? allocatable.get(Resources.PODS) : Integer.MAX_VALUE;
        groups.forEach(this::add);
    }

    private void add(CompiledShape shape, List<PodBatch> same) {
        int moving = 0;
        for (PodBatch pod : same) {
            moving += StateNode.isMovable(pod) ? 1 : 0;
            freeCpu = Math.max(0, freeCpu - shape.cpu());
            freeMemory = Math.max(0, freeMemory - shape.memory());
        }
        freeSlots = Math.max(0, freeSlots - same.size());
        byShape.add(new SameShape(shape, same, moving));
        movable += moving;
        double each = 1 + shape.spec().deletionCost() / 0x1p27 + shape.spec().priority() / 0x1p25;
        evictionCost += same.size() * Math.max(-MAX_POD_COST, Math.min(MAX_POD_COST, each));
    }

    /** Whether the node still has just these pods. */
    boolean describes(StateNode node) {
        List<PodBatch> present = node.pods();
        if (present.size() != pods.length) {
            return false;
        }
        for (int i = 0; i < pods.length; i++) {
            if (present.get(i) != pods[i] || pods[i].shape() != shapes[i]) {
                return false;
            }
        }
        return true;
    }

    List<SameShape> byShape() {
        return byShape;
    }

    /** Of all its pods, movable or not. */
    double evictionCost() {
        return evictionCost;
    }

    int movable() {
        return movable;
    }

    long freeCpu() {
        return freeCpu;
    }

    long freeMemory() {
        return freeMemory;
    }

    /** How many more pods of that shape its cpu, memory and pod slots would hold. */
    long roomFor(CompiledShape shape) {
        if (shape.cpu() > freeCpu || shape.memory() > freeMemory) {
            return 0;
        }
        long byCpu = shape.cpu() == 0 ? freeSlots : freeCpu / shape.cpu();
        long byMemory = shape.memory() == 0 ? freeSlots : freeMemory / shape.memory();
        return Math.min(freeSlots, Math.min(byCpu, byMemory));
    }
}
