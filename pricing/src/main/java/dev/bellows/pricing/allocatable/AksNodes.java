package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Nodes of AKS from Kubernetes 1.29, with CNI Overlay. */
public final class AksNodes implements NodeDefaults {
    private static final String PRIORITY = "kubernetes.azure.com/scalesetpriority";
    private static final long MB = 1_000_000;

    @Override
    public long podSlots(MachineType type, NodeSettings settings) {
        return type.maxPods().orElse(250);
    }

    @Override
    public OptionalLong diskBytes(NodeSettings settings) {
        return OptionalLong.of(128 * Reserves.GIB);
    }

    @Override
    public long fileSystemBytes(long diskBytes) {
        return Reserves.wholeGib(diskBytes * 31.0 / 32);
    }

    @Override
    public Resources kubeReserved(MachineType type, NodeSettings settings, long podSlots, long diskBytes) {
        long memory =
                Math.min((50 + 20 * podSlots) * MB, (long) (type.memoryGiB().orElseThrow() * Reserves.GIB / 4));
        return Resources.of(Reserves.aksReservedCpu(type), memory + (settings.windows() ? 2 * Reserves.GIB : 0));
    }

    @Override
    public Map<String, String> labels(MachineType type, NodeSettings settings) {
        Map<String, String> labels = new TreeMap<>();
        if (settings.spot()) {
            labels.put(PRIORITY, "spot");
        }
        if (ManagedNodes.hasNvidiaGpus(type)) {
            labels.put("kubernetes.azure.com/accelerator", "nvidia");
        }
        return labels;
    }

    @Override
    public List<Taint> taints(NodeSpec node) {
        return node.spot() ? List.of(new Taint(PRIORITY, "spot", Taint.Effect.NO_SCHEDULE)) : List.of();
    }
}
