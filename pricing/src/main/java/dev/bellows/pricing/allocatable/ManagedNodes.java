package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes the node that a platform makes of a machine type. Every type given here must know its cpu and memory. */
public final class ManagedNodes {
    private static final Pattern AMD_GPU = Pattern.compile("(?i).*radeon.*|MI\\d+.*|V[5-7]\\d0");

    private ManagedNodes() {}

    /**
     * The node, without region or zone.
     *
     * @param cloud absent for a machine of no known cloud, which is taken to offer all that its type has
     */
    public static NodeSpec of(NodeDefaults platform, Optional<Cloud> cloud, MachineType type, NodeSettings settings) {
        KubeletConfig kubelet = settings.kubelet();
        long slots = kubelet.maxPods()
                .orElseGet(() -> cloud.isPresent()
                        ? platform.podSlots(type, settings)
                        : type.maxPods().orElse(NodeSpec.DEFAULT_POD_SLOTS));
        long disk = settings.diskBytes().orElse(platform.diskBytes(settings).orElse(0));
        Resources capacity = nominal(type).with(Resources.PODS, slots);
        if (cloud.isPresent()) {
            capacity = capacity.with(Resources.MEMORY, Reserves.memoryAfterKernel(cloud.get(), type));
        }
        if (disk > 0) {
            capacity = capacity.with(Resources.EPHEMERAL_STORAGE, platform.fileSystemBytes(disk));
        }
        Resources reserved = platform.kubeReserved(type, settings, slots, disk)
                .overriddenBy(kubelet.kubeReserved())
                .plus(kubelet.systemReserved());
        long reported = capacity.memoryBytes();
        long memory = reported
                - reserved.memoryBytes()
                - kubelet.memoryEviction()
                        .or(() -> cloud.map(known -> KubeletConfig.DEFAULT_MEMORY_EVICTION))
                        .map(threshold -> threshold.of(reported))
                        .orElse(0L);
        Resources allocatable = Resources.of(
                Math.max(0, capacity.cpuMillis() - reserved.cpuMillis()),
                Math.max(0, memory) / Reserves.MIB * Reserves.MIB);
        if (disk > 0) {
            long files = capacity.get(Resources.EPHEMERAL_STORAGE);
            allocatable = allocatable.with(
                    Resources.EPHEMERAL_STORAGE,
                    Reserves.wholeGib((double) files
                            - reserved.get(Resources.EPHEMERAL_STORAGE)
                            - kubelet.diskEviction()
                                    .orElse(KubeletConfig.DEFAULT_DISK_EVICTION)
                                    .of(files)));
        }
        NodeSpec.Builder node = NodeSpec.builder(capacity)
                .allocatable(allocatable)
                .spot(settings.spot())
                .labels(platform.labels(type, settings))
                .label(Labels.INSTANCE_TYPE, type.name())
                .label(Labels.OS, settings.windows() ? "windows" : "linux");
        type.arch().ifPresent(arch -> node.label(Labels.ARCH, arch));
        return node.taints(platform.taints(node.build())).build();
    }

    /** The cores, memory and GPUs that the type is sold with. */
    public static Resources nominal(MachineType type) {
        Resources machine = Resources.of(Math.round(type.cpu().orElseThrow() * 1000), (long)
                (type.memoryGiB().orElseThrow() * Reserves.GIB));
        int gpus = type.gpus().orElse(0);
        return gpus > 0 ? machine.with(gpuResource(type), gpus) : machine;
    }

    static boolean hasNvidiaGpus(MachineType type) {
        return nominal(type).has(Resources.NVIDIA_GPU);
    }

    private static String gpuResource(MachineType type) {
        String model = type.gpuModel().orElse("");
        if (model.toLowerCase(Locale.ROOT).startsWith("gaudi")) {
            return "habana.ai/gaudi";
        }
        return AMD_GPU.matcher(model).matches() ? "amd.com/gpu" : Resources.NVIDIA_GPU;
    }
}
