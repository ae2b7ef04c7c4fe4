package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.provisioning.PriceFloor;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.engine.placement.CompiledShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells without a trial that some nodes cannot consolidate: so much of their pods finds no room on the other nodes that
 * no new node is cheap enough. Every estimate errs in favour of the nodes, so the answer is never wrong, only cautious.
 */
final class HopelessNodes implements Predicate<List<ObservedNode>> {
    /** A pod that fits on more nodes than this is taken to find room. */
    private static final int MAX_HOSTS = 128;

    /** A node, and how many pods of some shape it has room for. */
    private record Host(ObservedNode node, long room) {}

    /** Requests that add up. */
    private static final class Load {
        long cpu;
        long memory;

        void add(CompiledShape shape, long pods) {
            cpu += pods * shape.cpu();
            memory += pods * shape.memory();
        }
    }

    private final ObservedNodes nodes;
    private final PriceFloor floor;
    private final boolean spotToSpot;
    private final Map<CompiledShape, List<Host>> hosts = new HashMap<>();
    private final List<ObservedNode> mostCpuFirst = new ArrayList<>();

    HopelessNodes(ObservedNodes nodes, PriceFloor floor, boolean spotToSpot) {
        this.floor = floor;
        this.nodes = nodes;
        this.spotToSpot = spotToSpot;
    }

    /** To be called when the cluster has changed. */
    void forget() {
        hosts.clear();
        mostCpuFirst.clear();
    }

    @Override
    public boolean test(List<ObservedNode> leaving) {
        Map<CompiledShape, Integer> counts = new LinkedHashMap<>();
        for (ObservedNode node : leaving) {
            for (NodePodSummary.SameShape same : node.pods().byShape()) {
                if (same.movable() > 0) {
                    counts.merge(same.shape(), same.movable(), Integer::sum);
                }
            }
        }
        Set<ObservedNode> gone = leaving.size() == 1 ? Set.of(leaving.get(0)) : new HashSet<>(leaving);
        List<CompiledShape> stranded = new ArrayList<>();
        Load beyondRoom = new Load();
        Load scarce = new Load();
        Map<ObservedNode, Load> offered = new LinkedHashMap<>();
        counts.forEach((shape, count) -> {
            List<Host> found = hosts.computeIfAbsent(shape, this::findHosts);
            if (found.size() > MAX_HOSTS) {
                return;
            }
            long left = count;
            for (Host host : found) {
                if (!gone.contains(host.node)) {
                    left -= host.room;
                    offered.computeIfAbsent(host.node, unused -> new Load()).add(shape, Math.min(count, host.room));
                }
            }
            scarce.add(shape, count);
            if (left > 0) {
                stranded.add(shape);
                beyondRoom.add(shape, left);
            }
        });
        // Pods of different shapes compete for the same room.
        offered.forEach((host, load) -> {
            scarce.cpu -= Math.min(load.cpu, host.pods().freeCpu());
            scarce.memory -= Math.min(load.memory, host.pods().freeMemory());
        });
        if (stranded.isEmpty() && scarce.cpu <= 0 && scarce.memory <= 0) {
            return false;
        }
        OptionalDouble price = ReplacementRules.priceOf(leaving);
        boolean mayBeSpot = spotToSpot || !leaving.stream().allMatch(ObservedNode::isSpot);
        long cpu = Math.max(beyondRoom.cpu, scarce.cpu);
        long memory = Math.max(beyondRoom.memory, scarce.memory);
        return price.isEmpty() || floor.of(stranded, cpu, memory, mayBeSpot) >= price.getAsDouble();
    }

    private List<Host> findHosts(CompiledShape shape) {
        if (mostCpuFirst.isEmpty()) {
            // A pod that lands on an uninitialized node fails the trial, so such a node offers nothing.
            nodes.all().stream()
                    .filter(node -> node.node().isInitialized() && !node.node().isDeleting())
                    .forEach(mostCpuFirst::add);
            mostCpuFirst.sort(Comparator.comparingLong(node -> -node.pods().freeCpu()));
        }
        List<Host> found = new ArrayList<>();
        for (ObservedNode node : mostCpuFirst) {
            if (node.pods().freeCpu() < shape.cpu() || found.size() > MAX_HOSTS) {
                break;
            }
            long room = node.pods().roomFor(shape);
            if (room > 0 && mayTake(node, shape)) {
                found.add(new Host(node, room));
            }
        }
        return found;
    }

    /** By the rules that no relaxing lifts, and that need no other pods to judge. */
    private boolean mayTake(ObservedNode node, CompiledShape shape) {
        Requirements wanted = floor.certainOf(shape);
        return PriceFloor.toleratesHardTaints(shape.spec(), node.node().spec().taints())
                && (wanted.isEmpty() || node.labels().overlaps(wanted));
    }
}
