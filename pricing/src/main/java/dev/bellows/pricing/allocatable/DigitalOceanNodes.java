package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.Resources;
import java.util.Map;
import java.util.OptionalLong;

/** Nodes of DigitalOcean Kubernetes. */
public final class DigitalOceanNodes implements NodeDefaults {
    private static final double[] BOUNDS_GIB = {2, 3, 4, 16, 64, 96, 128, 160};
    private static final double[] RATES = {0.5, 0.34, 0.16, 1 / 8.0, 1 / 16.0, 3 / 64.0, 1 / 32.0, 1 / 64.0, 1 / 32.0};

    /** The bytes that pods do not get of so many GiB: the table in DigitalOcean's limits, joined by straight lines. */
    public static long reservedMemory(double gib) {
        return Reserves.MIB * Math.round(1024 * Math.max(1, Reserves.tiered(gib, BOUNDS_GIB, RATES)));
    }

    @Override
    public OptionalLong diskBytes(NodeSettings settings) {
        return OptionalLong.empty();
    }

    @Override
    public Resources kubeReserved(MachineType type, NodeSettings settings, long podSlots, long diskBytes) {
        return Resources.of(0, reservedMemory(type.memoryGiB().orElseThrow()));
    }

    @Override
    public Map<String, String> labels(MachineType type, NodeSettings settings) {
        return Map.of();
    }
}
