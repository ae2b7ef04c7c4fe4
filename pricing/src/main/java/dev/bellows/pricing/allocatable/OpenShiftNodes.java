package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.Resources;
import java.util.Map;
import java.util.OptionalLong;

/** Nodes of OpenShift, whose reserves are not sized automatically. */
public final class OpenShiftNodes implements NodeDefaults {
    @Override
    public long podSlots(MachineType type, NodeSettings settings) {
        return 250;
    }

    @Override
    public OptionalLong diskBytes(NodeSettings settings) {
        return OptionalLong.empty();
    }

    @Override
    public Resources kubeReserved(MachineType type, NodeSettings settings, long podSlots, long diskBytes) {
        return Resources.of(500, Reserves.GIB);
    }

    @Override
    public Map<String, String> labels(MachineType type, NodeSettings settings) {
        return Map.of();
    }
}
