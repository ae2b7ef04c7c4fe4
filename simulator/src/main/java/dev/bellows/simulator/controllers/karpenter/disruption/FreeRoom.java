package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.provisioning.PodRequirements;
import dev.bellows.simulator.controllers.karpenter.provisioning.PriceFloor;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.model.Toleration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where pods could move at best: by cpu, memory, pod slots, and the taints and labels that no relaxing gets round. */
final class FreeRoom {
    /** A node, and how many pods of some shape it has room for. */
    record Host(ObservedNode node, long room) {}

    /** What pods ask of a node's labels and taints, which many shapes have in common. */
    private record Wish(Requirements labels, List<Toleration> tolerations) {}

    /** The nodes that have been found to meet a wish, or not to, by their numbers. */
    private record Suitability(BitSet suited, BitSet unsuited) {}

    /** The room for pods of one shape, looked for only as far as it is asked about. */
    final class ForShape {
        private final CompiledShape shape;
        private final Requirements wanted;
        private final Suitability known;
        private final List<Host> hosts = new ArrayList<>();
        private long seenIn = -1;
        private int next;

        private ForShape(CompiledShape shape) {
            this.shape = shape;
            wanted = floor.certainOf(shape);
            known = byWish.computeIfAbsent(
                    new Wish(wanted, shape.spec().tolerations()),
                    unused -> new Suitability(new BitSet(), new BitSet()));
        }

        CompiledShape shape() {
            return shape;
        }

        /** How many of so many pods are left when the nodes that are not gone have taken all that they can. */
        int withoutRoom(int pods, Collection<ObservedNode> gone) {
            long left = pods;
            for (int i = 0; left > 0 && hasHost(i); i++) {
                left -= gone.contains(hosts.get(i).node) ? 0 : hosts.get(i).room;
            }
            return (int) Math.max(0, left);
        }

        boolean hasMoreHostsThan(int count) {
            return hasHost(count);
        }

        /** All of them, once {@link #hasMoreHostsThan} has said no. */
        List<Host> hosts() {
            return hosts;
        }

        private boolean hasHost(int index) {
            if (seenIn != version) {
                seenIn = version;
                hosts.clear();
                next = 0;
            }
            for (; hosts.size() <= index && next < freeCpu.length && freeCpu[next] >= shape.cpu(); next++) {
                if (freeMemory[next] >= shape.memory() && !known.unsuited.get(numbers[next])) {
                    offer(mostCpuFirst.get(next));
                }
            }
            return index < hosts.size();
        }

        private void offer(ObservedNode node) {
            long room = node.pods().roomFor(shape);
            if (room > 0 && suits(node)) {
                hosts.add(new Host(node, room));
            }
        }

        private boolean suits(ObservedNode node) {
            boolean suits = known.suited.get(node.number())
                    || (PodRequirements.toleratesHardTaints(
                                    shape.spec(), node.node().spec().taints())
                            && (wanted.isEmpty() || node.labels().overlaps(wanted)));
            (suits ? known.suited : known.unsuited).set(node.number());
            return suits;
        }
    }

    private final PriceFloor floor;
    private final Map<CompiledShape, ForShape> byShape = new HashMap<>();
    private final List<ObservedNode> mostCpuFirst = new ArrayList<>();
    private final Map<Wish, Suitability> byWish = new HashMap<>();
    private int[] numbers = {};
    private long[] freeCpu = {};
    private long[] freeMemory = {};
    private long version;

    FreeRoom(PriceFloor floor) {
        this.floor = floor;
    }

    /** To be called when the cluster has changed. */
    void update(Collection<ObservedNode> nodes) {
        version++;
        mostCpuFirst.clear();
        for (ObservedNode node : nodes) {
            // A pod that lands on an uninitialized node fails the trial, so such a node offers nothing.
            if (node.node().isInitialized() && !node.node().isDeleting()) {
                mostCpuFirst.add(node);
            }
        }
        mostCpuFirst.sort(
                (one, other) -> Long.compare(other.pods().freeCpu(), one.pods().freeCpu()));
        freeCpu = new long[mostCpuFirst.size()];
        freeMemory = new long[freeCpu.length];
        numbers = new int[freeCpu.length];
        for (int i = 0; i < freeCpu.length; i++) {
            numbers[i] = mostCpuFirst.get(i).number();
            freeCpu[i] = mostCpuFirst.get(i).pods().freeCpu();
            freeMemory[i] = mostCpuFirst.get(i).pods().freeMemory();
        }
    }

    ForShape of(CompiledShape shape) {
        return byShape.computeIfAbsent(shape, ForShape::new);
    }
}
