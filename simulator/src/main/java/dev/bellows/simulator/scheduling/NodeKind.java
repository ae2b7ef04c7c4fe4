package dev.bellows.simulator.scheduling;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;

/** Nodes that differ only in name and hostname, and so get the same answer from most selectors and all taints. */
public final class NodeKind {
    final int id;
    final long podSlots;
    final long[] extended;
    private final NodeSpec spec;
    private final boolean gpu;

    NodeKind(int id, NodeSpec spec, ResourceIndex resources) {
        this.id = id;
        this.spec = spec;
        podSlots = spec.allocatable().get(Resources.PODS);
        extended = resources.vector(spec.allocatable());
        gpu = spec.hasGpu();
    }

    /** Counts from 0. */
    public int id() {
        return id;
    }

    /** Without the hostname label. */
    public NodeSpec spec() {
        return spec;
    }

    public boolean hasGpu() {
        return gpu;
    }
}
