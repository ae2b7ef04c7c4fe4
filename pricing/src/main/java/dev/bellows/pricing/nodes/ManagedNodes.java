package dev.bellows.pricing.nodes;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Makes the node that a cloud's managed Kubernetes makes of a machine type, at the service's default settings. */
public final class ManagedNodes {
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final String AKS_SPOT = "kubernetes.azure.com/scalesetpriority";
    private static final Pattern AMD_GPU = Pattern.compile("(?i).*radeon.*|MI\\d+.*|V[5-7]\\d0");

    /**
     * What the node group says beyond its machine type.
     *
     * @param podSlots replaces the service's default, and with it what is reserved per pod
     * @param managed false for a self-managed EKS group, whose pod slots are not capped
     */
    public record Settings(boolean spot, OptionalLong podSlots, boolean managed) {}

    private ManagedNodes() {}

    /**
     * The node, without region or zone.
     *
     * @param cloud absent for a machine of no known cloud, of which nothing is reserved
     * @param type must know its cpu and memory
     */
    public static NodeSpec of(Optional<Cloud> cloud, MachineType type, Settings settings) {
        double cores = type.cpu().orElseThrow();
        double nominal = type.memoryGiB().orElseThrow() * 1024;
        long slots = settings.podSlots().orElseGet(() -> podSlots(cloud, type, settings.managed()));
        Resources capacity =
                Resources.of(Math.round(cores * 1000), (long) (nominal * MIB)).with(Resources.PODS, slots);
        int gpus = type.gpus().orElse(0);
        if (gpus > 0) {
            capacity = capacity.with(gpuResource(type), gpus);
        }
        NodeSpec.Builder node =
                NodeSpec.builder(capacity).spot(settings.spot()).label(Labels.INSTANCE_TYPE, type.name());
        type.arch().ifPresent(arch -> node.label(Labels.ARCH, arch));
        if (cloud.isEmpty()) {
            return node.build();
        }
        long memory = (long) Math.max(
                1, nominal - Reserves.kernel(cloud.get(), nominal, type.arch().equals(Optional.of("arm64"))));
        long usable = (long) Math.max(0, memory - Reserves.memory(cloud.get(), nominal, slots) - Reserves.EVICTION_MIB);
        long cpu = Math.max(0, capacity.cpuMillis() - Reserves.cpu(cloud.get(), type.name(), cores));
        Disk disk = disk(cloud.get());
        node.capacity(capacity.with(Resources.MEMORY, memory * MIB).with(Resources.EPHEMERAL_STORAGE, disk.gib() * GIB))
                .allocatable(Resources.of(cpu, usable * MIB).with(Resources.EPHEMERAL_STORAGE, disk.usableGib() * GIB));
        label(node, cloud.get(), type, settings.spot());
        return node.build();
    }

    /** The default boot disk's file system, and what is left of it for pods. */
    private record Disk(long gib, long usableGib) {}

    private static Disk disk(Cloud cloud) {
        return switch (cloud) {
            case AWS -> new Disk(20, 17);
            case AZURE -> new Disk(124, 111);
            case GCP -> new Disk(94, 43);
        };
    }

    private static long podSlots(Optional<Cloud> cloud, MachineType type, boolean managed) {
        int slots = type.maxPods().orElse(cloud.equals(Optional.of(Cloud.AZURE)) ? 250 : NodeSpec.DEFAULT_POD_SLOTS);
        boolean capped = managed && cloud.equals(Optional.of(Cloud.AWS));
        return capped ? Math.min(slots, type.cpu().orElseThrow() < 30 ? 110 : 250) : slots;
    }

    private static String gpuResource(MachineType type) {
        String model = type.gpuModel().orElse("");
        if (model.toLowerCase(Locale.ROOT).startsWith("gaudi")) {
            return "habana.ai/gaudi";
        }
        return AMD_GPU.matcher(model).matches() ? "amd.com/gpu" : Resources.NVIDIA_GPU;
    }

    private static void label(NodeSpec.Builder node, Cloud cloud, MachineType type, boolean spot) {
        boolean nvidia = type.gpus().orElse(0) > 0 && gpuResource(type).equals(Resources.NVIDIA_GPU);
        switch (cloud) {
            case AWS -> node.label("eks.amazonaws.com/capacityType", spot ? "SPOT" : "ON_DEMAND");
            case AZURE -> {
                if (spot) {
                    node.label(AKS_SPOT, "spot").taints(List.of(new Taint(AKS_SPOT, "spot", Taint.Effect.NO_SCHEDULE)));
                }
                if (nvidia) {
                    node.label("kubernetes.azure.com/accelerator", "nvidia");
                }
            }
            case GCP -> {
                if (spot) {
                    node.label("cloud.google.com/gke-spot", "true");
                }
                type.gpuModel()
                        .filter(model -> nvidia)
                        .ifPresent(model -> node.label("cloud.google.com/gke-accelerator", model));
            }
        }
    }
}
