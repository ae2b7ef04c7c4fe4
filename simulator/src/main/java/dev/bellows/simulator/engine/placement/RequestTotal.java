package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.model.Resources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Adds up requests from the nodes' and shapes' own vectors, so that the pods on a node need not be visited. */
public final class RequestTotal {
    private final ResourceIndex resources;
    private long cpu;
    private long memory;
    private long pods;
    private long[] extended = {};

    RequestTotal(ResourceIndex resources) {
        this.resources = resources;
    }

    /** Adds all the pods on a node. */
    public void add(NodeState node) {
        cpu = plus(cpu, node.requestedCpu());
        memory = plus(memory, node.requestedMemory());
        pods += node.podCount();
        long[] offered = node.kind.extended;
        for (int at = 0; at < node.freeExtended.length; at++) {
            addExtended(at, (at < offered.length ? offered[at] : 0) - node.freeExtended[at]);
        }
    }

    /** Adds so many pods that are on no node. */
    public void add(CompiledShape shape, long count) {
        cpu = plus(cpu, times(shape.cpu, count));
        memory = plus(memory, times(shape.memory, count));
        pods += count;
        for (int i = 0; i < shape.extendedAt.length; i++) {
            addExtended(shape.extendedAt[i], times(shape.extendedAmounts[i], count));
        }
    }

    /** With the number of pods as {@code pods}. An amount stops at {@link Long#MAX_VALUE}. */
    public Resources sum() {
        Map<String, Long> amounts =
                new HashMap<>(Map.of(Resources.CPU, cpu, Resources.MEMORY, memory, Resources.PODS, pods));
        resources.forEach((name, at) -> {
            if (at < extended.length && extended[at] > 0) {
                amounts.put(name, extended[at]);
            }
        });
        return Resources.of(amounts);
    }

    private void addExtended(int at, long amount) {
        if (at >= extended.length) {
            extended = Arrays.copyOf(extended, at + 1);
        }
        extended[at] = plus(extended[at], amount);
    }

    private static long plus(long total, long amount) {
        return amount < 0 || total + amount < 0 ? Long.MAX_VALUE : total + amount;
    }

    private static long times(long amount, long count) {
        return Math.multiplyHigh(amount, count) == 0 && amount * count >= 0 ? amount * count : Long.MAX_VALUE;
    }
}
