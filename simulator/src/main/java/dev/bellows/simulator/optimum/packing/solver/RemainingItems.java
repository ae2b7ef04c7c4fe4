package dev.bellows.simulator.optimum.packing.solver;

import java.util.Arrays;

/** The items that are still to be packed, and how many more nodes each group may have. */
final class RemainingItems {
    /** By item. */
    final int[] left;

    /** The first {@link #size} are the items of which any are left. */
    final int[] present;

    final int[] groupRoom;
    int size;
    long total;

    private final BinPackingProblem problem;

    /** With no items. */
    RemainingItems(BinPackingProblem problem) {
        this.problem = problem;
        left = new int[problem.items.length];
        present = new int[problem.items.length];
        groupRoom = problem.groupLimits.clone();
    }

    /** With every item that some node type takes. */
    static RemainingItems full(BinPackingProblem problem) {
        RemainingItems remaining = new RemainingItems(problem);
        for (int item = 0; item < problem.items.length; item++) {
            remaining.add(item, problem.items[item].nodeTypes.isEmpty() ? 0 : problem.items[item].count);
        }
        return remaining;
    }

    /** With those counts, rounded down, and the groups' limits, all multiplied by {@code scale}. */
    static RemainingItems scaled(BinPackingProblem problem, double[] counts, int scale) {
        RemainingItems remaining = new RemainingItems(problem);
        for (int item = 0; item < counts.length; item++) {
            remaining.add(item, problem.items[item].nodeTypes.isEmpty() ? 0 : (int) (counts[item] * scale));
        }
        Arrays.setAll(remaining.groupRoom, group ->
                (int) Math.min(Integer.MAX_VALUE, (long) problem.groupLimits[group] * scale));
        return remaining;
    }

    private void add(int item, int count) {
        if (left[item] == 0 && count > 0) {
            present[size++] = item;
        }
        left[item] += count;
        total += count;
    }

    /** Takes a node apart. */
    void putBack(NodePattern node) {
        for (int at = 0; at < node.items.length; at++) {
            add(node.items[at], node.counts[at]);
        }
        groupRoom[problem.nodeTypes[node.nodeType()].group]++;
    }

    /** How many such nodes can be made of what is left. */
    int copies(NodePattern node) {
        int max = groupRoom[problem.nodeTypes[node.nodeType()].group];
        for (int at = 0; at < node.items.length; at++) {
            max = Math.min(max, left[node.items[at]] / node.counts[at]);
        }
        return max;
    }

    void take(NodePattern node, int copies) {
        for (int at = 0; at < node.items.length; at++) {
            left[node.items[at]] -= copies * node.counts[at];
            total -= (long) copies * node.counts[at];
        }
        groupRoom[problem.nodeTypes[node.nodeType()].group] -= copies;
        int kept = 0;
        for (int at = 0; at < size; at++) {
            present[kept] = present[at];
            kept += left[present[at]] > 0 ? 1 : 0;
        }
        size = kept;
    }

    boolean mayOpen(int nodeType) {
        return groupRoom[problem.nodeTypes[nodeType].group] > 0;
    }
}
