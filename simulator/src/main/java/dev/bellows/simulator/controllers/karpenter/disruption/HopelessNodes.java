package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.provisioning.PriceFloor;
import dev.bellows.simulator.engine.placement.CompiledShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells without a trial that some nodes cannot consolidate: so much of their pods finds no room on the other nodes that
 * no new node is cheap enough. Every estimate errs in favour of the nodes, so the answer is never wrong, only cautious.
 */
final class HopelessNodes implements Predicate<List<ObservedNode>> {
    /** A pod is taken to find room if it fits on more nodes than there are pods to move, or than this. */
    private static final int MAX_HOSTS = 128;

    /** The movable pods of some nodes, by shape. */
    private static final class Demand {
        final List<FreeRoom.ForShape> shapes;
        final int[] counts;
        final int total;

        /** What was last found to cost too much, and under which offers. */
        @Nullable
        Leftover tooDear;

        @Nullable
        Object offers;

        Demand(Map<FreeRoom.ForShape, Integer> pods) {
            shapes = List.copyOf(pods.keySet());
            counts = pods.values().stream().mapToInt(Integer::intValue).toArray();
            total = Arrays.stream(counts).sum();
        }
    }

    /** The least that a new node must hold: a pod of each of those shapes, and so much in all. */
    private record Leftover(List<CompiledShape> shapes, long cpu, long memory) {
        boolean isAtLeast(@Nullable Leftover other) {
            return other != null && cpu >= other.cpu && memory >= other.memory && shapes.containsAll(other.shapes);
        }
    }

    /** Requests that add up. */
    private static final class Load {
        long cpu;
        long memory;

        void add(CompiledShape shape, long pods) {
            cpu += pods * shape.cpu();
            memory += pods * shape.memory();
        }
    }

    private final FreeRoom room;
    private final PriceFloor floor;
    private final boolean spotToSpot;
    private final Map<NodePodSummary, Demand> ofOneNode = new WeakHashMap<>();

    HopelessNodes(FreeRoom room, PriceFloor floor, boolean spotToSpot) {
        this.room = room;
        this.floor = floor;
        this.spotToSpot = spotToSpot;
    }

    @Override
    public boolean test(List<ObservedNode> leaving) {
        boolean alone = leaving.size() == 1;
        Demand demand = alone
                ? ofOneNode.computeIfAbsent(leaving.get(0).pods(), unused -> demandOf(leaving))
                : demandOf(leaving);
        Collection<ObservedNode> gone = alone ? leaving : new HashSet<>(leaving);
        Leftover known = demand.offers == floor.offers() ? demand.tooDear : null;
        Leftover byShape = beyondRoom(demand, gone);
        if (byShape.isAtLeast(known)) {
            return true;
        }
        Load shared = beyondSharedRoom(demand, gone);
        Leftover most = new Leftover(
                byShape.shapes, Math.max(byShape.cpu, shared.cpu), Math.max(byShape.memory, shared.memory));
        if (most.isAtLeast(known)) {
            return true;
        }
        if (!costsTooMuch(leaving, most)) {
            return false;
        }
        // The smaller of the two will hold for longer, and is quicker to check.
        demand.tooDear = costsTooMuch(leaving, byShape) ? byShape : most;
        demand.offers = floor.offers();
        return true;
    }

    /** What is left over if each shape has all the room to itself. */
    private static Leftover beyondRoom(Demand demand, Collection<ObservedNode> gone) {
        List<CompiledShape> shapes = new ArrayList<>();
        Load load = new Load();
        for (int i = 0; i < demand.counts.length; i++) {
            FreeRoom.ForShape pods = demand.shapes.get(i);
            int left = pods.withoutRoom(demand.counts[i], gone);
            if (left > 0) {
                shapes.add(pods.shape());
                load.add(pods.shape(), left);
            }
        }
        return new Leftover(shapes, load.cpu, load.memory);
    }

    private Demand demandOf(List<ObservedNode> nodes) {
        Map<FreeRoom.ForShape, Integer> pods = new LinkedHashMap<>();
        for (ObservedNode node : nodes) {
            for (NodePodSummary.SameShape same : node.pods().byShape()) {
                if (same.movable() > 0) {
                    pods.merge(room.of(same.shape()), same.movable(), Integer::sum);
                }
            }
        }
        return new Demand(pods);
    }

    /** What is left over when pods of different shapes compete for the same room; negative if nothing need be. */
    private static Load beyondSharedRoom(Demand demand, Collection<ObservedNode> gone) {
        Load left = new Load();
        int plenty = Math.min(MAX_HOSTS, demand.total + gone.size());
        Map<ObservedNode, Load> offered = new LinkedHashMap<>();
        for (int i = 0; i < demand.counts.length; i++) {
            FreeRoom.ForShape pods = demand.shapes.get(i);
            if (pods.hasMoreHostsThan(plenty)) {
                continue;
            }
            left.add(pods.shape(), demand.counts[i]);
            for (FreeRoom.Host host : pods.hosts()) {
                if (!gone.contains(host.node())) {
                    offered.computeIfAbsent(host.node(), unused -> new Load())
                            .add(pods.shape(), Math.min(demand.counts[i], host.room()));
                }
            }
        }
        offered.forEach((host, load) -> {
            left.cpu -= Math.min(load.cpu, host.pods().freeCpu());
            left.memory -= Math.min(load.memory, host.pods().freeMemory());
        });
        return left;
    }

    /** Whether a new node is needed, and none is below the nodes' price. */
    private boolean costsTooMuch(List<ObservedNode> leaving, Leftover left) {
        if (left.shapes.isEmpty() && left.cpu == 0 && left.memory == 0) {
            return false;
        }
        OptionalDouble price = ReplacementRules.priceOf(leaving);
        boolean mayBeSpot = spotToSpot || !leaving.stream().allMatch(ObservedNode::isSpot);
        return price.isEmpty() || floor.of(left.shapes, left.cpu, left.memory, mayBeSpot) >= price.getAsDouble();
    }
}
