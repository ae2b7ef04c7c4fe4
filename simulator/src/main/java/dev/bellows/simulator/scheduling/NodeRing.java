package dev.bellows.simulator.scheduling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds a node the way the autoscaler does in effect: each pod starts at a random point of a ring of candidates and
 * takes the first that passes. (It keeps a round-robin cursor, but reorders its nodes after every placement.)
 *
 * <p>While pods are only added, a node that had no room for a shape never has, so the ring remembers refusals and
 * skips them 64 at a time. Call {@link #forget()} after taking pods away.
 */
public final class NodeRing {
    private final List<NodeState> nodes;
    private final long leastCpu;
    private final long leastMemory;
    private long[] full;
    private Object memory = new Object();

    /**
     * A ring of {@code nodes} in their given order. A node with less left than the smallest pod that will be asked
     * about, of {@code leastCpu} and {@code leastMemory}, drops out of every search.
     */
    public NodeRing(List<NodeState> nodes, long leastCpu, long leastMemory) {
        this.nodes = new ArrayList<>(nodes);
        this.leastCpu = leastCpu > 0 ? leastCpu : Long.MIN_VALUE;
        this.leastMemory = leastMemory > 0 ? leastMemory : Long.MIN_VALUE;
        full = new long[nodes.size() / Long.SIZE + 1];
    }

    public int size() {
        return nodes.size();
    }

    public NodeState get(int index) {
        return nodes.get(index);
    }

    public void add(NodeState node) {
        nodes.add(node);
        if (nodes.size() > full.length * Long.SIZE) {
            full = Arrays.copyOf(full, 2 * full.length);
        }
    }

    /** Takes a node out of the ring, and gives the place at which {@link #restore} puts it back. */
    public int remove(NodeState node) {
        int index = nodes.indexOf(node);
        nodes.remove(index);
        forget();
        return index;
    }

    public void restore(int index, NodeState node) {
        nodes.add(index, node);
        forget();
    }

    public void forget() {
        memory = new Object();
        Arrays.fill(full, 0);
    }

    public @Nullable NodeState find(Shape shape, SplittableRandom random) {
        int size = nodes.size();
        if (size == 0) {
            return null;
        }
        int start = random.nextInt(size);
        NodeState first = nodes.get(start);
        if (Filters.passes(shape, first)) {
            return first;
        }
        long[] refusals = refusals(shape);
        NodeState found = scan(shape, refusals, start, size);
        return found != null ? found : scan(shape, refusals, 0, start);
    }

    private long[] refusals(Shape shape) {
        if (shape.refusalsOwner != memory) {
            shape.refusalsOwner = memory;
            Arrays.fill(shape.refusals, 0);
        }
        if (shape.refusals.length < full.length) {
            shape.refusals = Arrays.copyOf(shape.refusals, full.length);
        }
        return shape.refusals;
    }

    private @Nullable NodeState scan(Shape shape, long[] refusals, int from, int to) {
        long mask = -1L << from;
        for (int word = from / Long.SIZE; word * Long.SIZE < to; word++, mask = -1L) {
            for (long left = mask & ~(refusals[word] | full[word]); left != 0; left &= left - 1) {
                int index = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                if (index >= to) {
                    return null;
                }
                NodeState node = nodes.get(index);
                if (node.freeCpu < leastCpu || node.freeMemory < leastMemory || node.freeSlots <= 0) {
                    full[word] |= 1L << index;
                } else if (!Filters.suitsNode(shape, node) || !Filters.isUnrepelled(shape, node)) {
                    refusals[word] |= 1L << index;
                } else if (Filters.suitsNeighbours(shape, node)) {
                    return node;
                }
            }
        }
        return null;
    }
}
