package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Nodes of GKE. */
public final class GkeNodes implements NodeDefaults {
    private static final List<String> SHARED_CORE = List.of("e2-micro", "e2-small", "e2-medium");

    @Override
    public OptionalLong diskBytes(NodeSettings settings) {
        return OptionalLong.of(100 * Reserves.GIB);
    }

    @Override
    public long fileSystemBytes(long diskBytes) {
        return Reserves.wholeGib(0.984 * diskBytes - 4.1 * Reserves.GIB);
    }

    @Override
    public Resources kubeReserved(MachineType type, NodeSettings settings, long podSlots, long diskBytes) {
        double gib = type.memoryGiB().orElseThrow();
        long memory = gib <= 1 ? 255 * Reserves.MIB : Reserves.tieredReservedMemory(gib);
        double disk = Math.min(Math.min(0.5 * diskBytes, 6 * Reserves.GIB + 0.35 * diskBytes), 100.0 * Reserves.GIB);
        return Resources.of(SHARED_CORE.contains(type.name()) ? 1060 : Reserves.defaultReservedCpu(type), memory)
                .with(Resources.EPHEMERAL_STORAGE, Math.round(disk));
    }

    @Override
    public Map<String, String> labels(MachineType type, NodeSettings settings) {
        Map<String, String> labels = new TreeMap<>();
        labels.put(
                "cloud.google.com/machine-family",
                type.name().startsWith("custom-") ? "n1" : type.name().replaceFirst("-.*", ""));
        if (settings.spot()) {
            labels.put("cloud.google.com/gke-spot", "true");
        }
        type.gpuModel()
                .filter(model -> ManagedNodes.hasNvidiaGpus(type))
                .ifPresent(model -> labels.put("cloud.google.com/gke-accelerator", model));
        return labels;
    }

    /** GKE keeps pods off the nodes that they must ask for, and its admission lets those that do ask tolerate it. */
    @Override
    public List<Taint> taints(NodeSpec node) {
        List<Taint> taints = new ArrayList<>();
        if (node.capacity().get(Resources.NVIDIA_GPU) > 0) {
            taints.add(new Taint(Resources.NVIDIA_GPU, "present", Taint.Effect.NO_SCHEDULE));
        }
        if ("arm64".equals(node.labels().get(Labels.ARCH))) {
            taints.add(new Taint(Labels.ARCH, "arm64", Taint.Effect.NO_SCHEDULE));
        }
        if ("windows".equals(node.labels().get(Labels.OS))) {
            taints.add(new Taint("node.kubernetes.io/os", "windows", Taint.Effect.NO_SCHEDULE));
        }
        return taints;
    }
}
