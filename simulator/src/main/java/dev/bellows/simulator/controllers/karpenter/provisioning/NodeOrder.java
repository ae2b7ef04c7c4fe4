package dev.bellows.simulator.controllers.karpenter.provisioning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The nodes that take pods, in the order in which pods try them, with copies of their room side by side for the search. */
final class NodeOrder {
    /** A search skips so many nodes at a time if none of them has the cpu or the memory. */
    private static final int BLOCK = 32;

    private static final Comparator<ExistingNode> ORDER = Comparator.comparing(
                    (ExistingNode each) -> !each.node.isInitialized())
            .thenComparing(each -> each.node.name())
            .thenComparingInt(each -> each.host);

    private final List<ExistingNode> nodes = new ArrayList<>();

    /** It is -1 where there is no slot. */
    private long[] cpu = new long[BLOCK];

    private long[] memory = new long[BLOCK];
    private int[] hosts = new int[BLOCK];
    private long[] blockCpu = {};
    private long[] blockMemory = {};

    int size() {
        return nodes.size();
    }

    ExistingNode at(int position) {
        return nodes.get(position);
    }

    private int positionOf(ExistingNode node) {
        return Collections.binarySearch(nodes, node, ORDER);
    }

    void add(ExistingNode node) {
        if (size() == cpu.length) {
            cpu = Arrays.copyOf(cpu, 2 * size());
            memory = Arrays.copyOf(memory, cpu.length);
            hosts = Arrays.copyOf(hosts, cpu.length);
        }
        int position = -positionOf(node) - 1;
        shift(position, position + 1);
        nodes.add(position, node);
        hosts[position] = node.host;
        copyRoom(position);
    }

    void remove(ExistingNode node) {
        int position = positionOf(node);
        shift(position + 1, position);
        nodes.remove(position);
    }

    private void shift(int from, int to) {
        System.arraycopy(cpu, from, cpu, to, size() - from);
        System.arraycopy(memory, from, memory, to, size() - from);
        System.arraycopy(hosts, from, hosts, to, size() - from);
    }

    void copyRoom(ExistingNode node) {
        copyRoom(positionOf(node));
    }

    void copyRoom(int position) {
        long[] room = at(position).room;
        cpu[position] = room[ResourceNumbers.PODS] > 0 ? room[ResourceNumbers.CPU] : -1;
        memory[position] = room[ResourceNumbers.MEMORY];
    }

    /** Hides the node from searches until its room is copied again. */
    void close(ExistingNode node) {
        cpu[positionOf(node)] = -1;
    }

    /** To be called before a search if nodes have come or gone, or one has more room than at the last call. */
    void measureBlocks() {
        blockCpu = new long[size() / BLOCK + 1];
        blockMemory = new long[blockCpu.length];
        for (int position = 0; position < size(); position++) {
            int block = position / BLOCK;
            blockCpu[block] = Math.max(blockCpu[block], cpu[position]);
            blockMemory[block] = Math.max(blockMemory[block], memory[position]);
        }
    }

    /** The first position from there on whose node is one of those and has the room; {@link #size} if none has. */
    int nextWithRoom(int from, ResourceNumbers.Requests requests, BitSet allowedHosts) {
        int size = size();
        for (int at = from, block = from / BLOCK; at < size; at = ++block * BLOCK) {
            if (blockCpu[block] < requests.cpu || blockMemory[block] < requests.memory) {
                continue;
            }
            for (int end = Math.min(size, (block + 1) * BLOCK); at < end; at++) {
                if (cpu[at] >= requests.cpu
                        && memory[at] >= requests.memory
                        && allowedHosts.get(hosts[at])
                        && at(at).hasRoomFor(requests)) {
                    return at;
                }
            }
        }
        return size;
    }
}
