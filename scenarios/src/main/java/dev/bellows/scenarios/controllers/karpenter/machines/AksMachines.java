package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.allocatable.ManagedNodes;
import dev.bellows.pricing.allocatable.Reserves;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Machines as the Azure provider's {@code instancetype} package makes them. */
record AksMachines(
        String osSku,
        boolean fips,
        long diskGigabytes,
        long maxPods,
        double memoryOverhead,
        Map<String, String> defaultLabels)
        implements ProviderMachines {
    private static final String OWN = "karpenter.azure.com/";
    private static final String AKS = "kubernetes.azure.com/";
    private static final String DISK_ZONE = "topology.disk.csi.azure.com/zone";
    private static final long EVICTION_BYTES = 750 * Reserves.MIB;

    /** Family, subfamily, cores, features, accelerator and version. A size with constrained cores does not match. */
    private static final Pattern SIZE =
            Pattern.compile("Standard_([A-Z])([A-Z]*)\\d+([a-z]*)(?:_(?!v\\d)(\\w+?))??(?:_v(\\d+))?(?:_Promo)?");

    /** AKS has no driver for these. */
    private static final Set<String> UNSUPPORTED_GPUS = Set.of("MI25", "V620");

    /** The provider knows these, and the catalogue cannot tell which sizes have which value. */
    private static final Set<String> WELL_KNOWN = Set.of(
            DISK_ZONE,
            OWN + "sku-networking-accelerated",
            OWN + "sku-storage-ephemeralos-maxsize",
            OWN + "sku-storage-ultra-ssd",
            OWN + "sku-hyperv-generation",
            OWN + "placement-scope",
            AKS + "cluster",
            AKS + "mode",
            AKS + "priority",
            AKS + "scalesetpriority");

    static AksMachines read(Value spec, MachineInputs inputs, Warnings warnings) {
        Ec2NodeClassReader.warnOfMisspellings(
                spec, List.of("imageFamily", "fipsMode", "osDiskSizeGB", "maxPods"), warnings);
        return new AksMachines(
                spec.get("imageFamily").textOr("").startsWith("AzureLinux") ? "AzureLinux" : "Ubuntu",
                spec.get("fipsMode").textOr("").equals("FIPS"),
                spec.get("osDiskSizeGB")
                        .optional(size -> size.longValue(30, 2048))
                        .orElse(128L),
                spec.get("maxPods").optional(pods -> pods.longValue(10, 250)).orElseGet(() -> defaultMaxPods(inputs)),
                inputs.memoryOverhead(),
                defaultLabels(inputs));
    }

    /** AKS's own DaemonSets select nodes by these. The cluster's name and its data plane show on its other nodes. */
    private static Map<String, String> defaultLabels(MachineInputs inputs) {
        Map<String, String> labels =
                new HashMap<>(Map.of(AKS + "cluster", "cluster", AKS + "mode", "user", AKS + "role", "agent"));
        for (String key : List.of(AKS + "cluster", AKS + "ebpf-dataplane")) {
            inputs.nodes().stream()
                    .flatMap(node -> Stream.ofNullable(node.labels().get(key)))
                    .findFirst()
                    .ifPresent(value -> labels.put(key, value));
        }
        return labels;
    }

    private static long defaultMaxPods(MachineInputs inputs) {
        String plugin = inputs.setting("NETWORK_PLUGIN").map(Value::text).orElse("azure");
        // Unlike other settings, this one means something when it is empty: pods take addresses of the node's subnet.
        Value mode = inputs.settings().get("NETWORK_PLUGIN_MODE");
        if (plugin.equals("azure")) {
            return mode == null || mode.textOr("").equals("overlay") ? 250 : 30;
        }
        return plugin.equals("none") ? 250 : NodeSpec.DEFAULT_POD_SLOTS;
    }

    @Override
    public Optional<TypeShape> shapeOf(MachineType type) {
        Matcher size = SIZE.matcher(type.name());
        double gib = type.memoryGiB().orElseThrow();
        if (!size.matches()
                || type.cpu().orElseThrow() < 2
                || gib < 3.5
                || isConfidential(type)
                || lacksGpuSupport(type)) {
            return Optional.empty();
        }
        // The provider drops a fraction of a GiB.
        long nominal = Reserves.GIB * (long) gib;
        Resources capacity = ManagedNodes.nominal(type)
                .overriddenBy(Resources.of(Map.of(
                        Resources.MEMORY,
                        nominal - (long) Math.ceil(nominal * memoryOverhead),
                        Resources.EPHEMERAL_STORAGE,
                        diskGigabytes * 1_000_000_000,
                        Resources.PODS,
                        maxPods)));
        Resources overhead =
                Resources.of(Reserves.aksReservedCpu(type), Reserves.tieredReservedMemory(gib) + EVICTION_BYTES);
        return Optional.of(new TypeShape(labels(type, size, capacity), capacity, overhead));
    }

    private static boolean isConfidential(MachineType type) {
        return type.name().startsWith("Standard_DC") || type.name().startsWith("Standard_EC");
    }

    private static boolean lacksGpuSupport(MachineType type) {
        return type.gpuModel()
                .filter(model -> type.gpus().isEmpty() || UNSUPPORTED_GPUS.contains(model))
                .isPresent();
    }

    private Map<String, String> labels(MachineType type, Matcher size, Resources capacity) {
        Map<String, String> labels = new HashMap<>();
        labels.put(Labels.ARCH, type.arch().orElse("amd64"));
        labels.put(Labels.OS, "linux");
        labels.put(AKS + "os-sku", osSku);
        if (fips) {
            labels.put(AKS + "fips_enabled", "true");
        }
        String version = size.group(5);
        String series = String.join("", size.group(1), size.group(2), size.group(3));
        labels.put(OWN + "sku-name", type.name());
        labels.put(OWN + "sku-family", size.group(1));
        labels.put(OWN + "sku-series", version == null ? series : String.join("_v", series, version));
        labels.put(OWN + "sku-version", version == null ? "1" : version);
        labels.put(
                OWN + "sku-storage-premium-capable",
                Boolean.toString(series.contains("s") || size.group(2).contains("S")));
        String cores = Long.toString(capacity.cpuMillis() / 1000);
        String mib = Long.toString((long) (type.memoryGiB().orElseThrow() * 1024));
        labels.putAll(Map.of(
                OWN + "sku-cpu", cores, AKS + "sku-cpu", cores, OWN + "sku-memory", mib, AKS + "sku-memory", mib));
        labels.put(OWN + "sku-gpu-count", Long.toString(capacity.gpus()));
        if (capacity.gpus() > 0) {
            labels.put(OWN + "sku-gpu-manufacturer", capacity.has(Resources.NVIDIA_GPU) ? "nvidia" : "amd");
            // Only a size that has its accelerator in its name gets the label.
            type.gpuModel().filter(type.name()::contains).ifPresent(model -> labels.put(OWN + "sku-gpu-name", model));
        }
        return labels;
    }

    @Override
    public Map<String, String> offeringLabels(String zone, String zoneId, boolean spot) {
        boolean regional = zone.equals(LaunchZones.REGIONAL);
        String priority = spot ? "spot" : "regular";
        return Map.of(
                DISK_ZONE,
                regional ? "" : zone,
                OWN + "placement-scope",
                regional ? "regional" : "zonal",
                AKS + "priority",
                priority,
                AKS + "scalesetpriority",
                priority);
    }

    @Override
    public NodeClass nodeClass(List<InstanceType> types) {
        return new NodeClass(types, WELL_KNOWN, defaultLabels, Integer.MAX_VALUE, false, true, Set.of(), false);
    }
}
