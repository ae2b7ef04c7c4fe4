package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The GPUs, slices of GPUs and other accelerators that one node offers. */
final class Accelerators {
    private static final Pattern MIG_PROFILE = Pattern.compile("nvidia\\.com/mig-(?:(\\d)c\\.)?(\\d)g\\..*");
    private static final double MIG_SLICES_PER_GPU = 7;

    private static final List<String> DEVICE_PREFIXES = List.of(
            "nvidia.com/",
            "amd.com/",
            "google.com/tpu",
            "cloud-tpus.google.com/",
            "aws.amazon.com/neuron",
            "huawei.com/Ascend",
            "xilinx.com/fpga");

    /** NVIDIA's network cards share the prefix of its GPUs. */
    private static final Pattern NETWORK_DEVICE =
            Pattern.compile("nvidia\\.com/.*(rdma|sriov|hostdev|mlnx|roce|nic).*");

    /** Each measures all of a node's devices once more, in another unit. */
    private static final Set<String> OTHER_UNITS = Set.of(
            "aws.amazon.com/neuroncore",
            "aws.amazon.com/neurondevice",
            "aliyun.com/gpu-mem",
            "nvidia.com/gpumem",
            "nvidia.com/gpucores",
            "volcano.sh/vgpu-memory");

    /** They say how many pods take turns on one GPU, which the node then offers so many times. */
    private static final List<String> SHARING_LABELS =
            List.of("nvidia.com/gpu.replicas", "cloud.google.com/gke-max-shared-clients-per-gpu");

    private final Resources allocatable;
    private final Map<String, Double> devicesPerUnit = new LinkedHashMap<>();
    private final List<String> otherUnits = new ArrayList<>();
    private final double offered;
    private final double count;
    private final boolean present;

    Accelerators(NodeSpec node) {
        allocatable = node.allocatable();
        allocatable.asMap().forEach((name, amount) -> {
            if (amount > 0 && OTHER_UNITS.contains(name)) {
                otherUnits.add(name);
            } else if (amount > 0 && isDevice(name)) {
                devicesPerUnit.put(name, sizeOf(name));
            }
        });
        offered = devicesIn(allocatable);
        count = offered / podsPerDevice(node);
        present = offered > 0 || !otherUnits.isEmpty() || node.awaitsGpu();
    }

    /** Also where the node has a GPU that it cannot give out yet. */
    boolean isPresent() {
        return present;
    }

    /** In whole devices. */
    double count() {
        return count;
    }

    /** The part of them, from 0 to 1, that those requests hold. */
    double shareOf(Resources requests) {
        double share = offered > 0 ? devicesIn(requests) / offered : 0;
        for (String name : otherUnits) {
            share = Math.max(share, (double) requests.get(name) / (double) allocatable.get(name));
        }
        return Math.min(1, share);
    }

    private double devicesIn(Resources resources) {
        double devices = 0;
        for (Map.Entry<String, Double> unit : devicesPerUnit.entrySet()) {
            devices += (double) resources.get(unit.getKey()) * unit.getValue();
        }
        return devices;
    }

    private static boolean isDevice(String name) {
        return name.indexOf('/') > 0
                && (Resources.GPUS.contains(name)
                        || (DEVICE_PREFIXES.stream().anyMatch(name::startsWith)
                                && !NETWORK_DEVICE.matcher(name).matches()));
    }

    private static double sizeOf(String name) {
        Matcher profile = MIG_PROFILE.matcher(name);
        return profile.matches()
                ? Integer.parseInt(profile.group(profile.group(1) != null ? 1 : 2)) / MIG_SLICES_PER_GPU
                : 1;
    }

    private static int podsPerDevice(NodeSpec node) {
        for (String key : SHARING_LABELS) {
            String value = node.labels().get(key);
            if (value != null && value.matches("[1-9]\\d{0,5}")) {
                return Integer.parseInt(value);
            }
        }
        return 1;
    }
}
