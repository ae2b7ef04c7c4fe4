package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the output of {@code gcloud container clusters describe} or {@code list}, and of {@code gcloud container
 * node-pools describe} or {@code list}, in JSON or YAML. A pool is one group in each of its zones.
 */
final class GkeReader {
    private static final Pattern ZONE_OF_URL = Pattern.compile(".*/zones/([^/]+)/instanceGroup.*");
    private static final Pattern SELF_LINK = Pattern.compile(".*/(?:zones|locations)/([^/]+)/clusters/([^/]+).*");
    private static final Pattern ZONE = Pattern.compile("(.+\\d)-[a-z]");
    private static final long LOCAL_SSD_GIB = 375;
    /** How many instances one GPU is cut into by a partition size, where that is not seven over its compute units. */
    private static final Map<String, Integer> PARTITIONS =
            Map.of("1g.20gb", 4, "1g.35gb", 4, "1g.45gb", 4, "1g.47gb", 4, "1g.24gb", 4, "2g.48gb", 2);

    private final Warnings warnings;
    private final FormatFields fields;
    private final Consumer<FoundGroup> groups;
    private final ClusterFacts facts;

    GkeReader(Warnings warnings, Consumer<FoundGroup> groups, ClusterFacts facts) {
        this.warnings = warnings;
        fields = new FormatFields("gke-fields.txt", warnings);
        this.groups = groups;
        this.facts = facts;
    }

    /** A Helm chart's values may have an {@code autopilot} too, but no location. */
    static boolean recognises(Value root) {
        return isPool(root)
                || Peek.items(root, "nodePools").stream().anyMatch(GkeReader::isPool)
                || root.get("currentMasterVersion").isPresent()
                || (root.find("autopilot", "enabled").isPresent()
                        && root.get("location").isPresent());
    }

    private static boolean isPool(Value root) {
        return root.find("name").isPresent()
                && (root.find("config", "machineType").isPresent()
                        || Peek.text(root, "selfLink").contains("/nodePools/"));
    }

    void read(Value root) {
        facts.cloud = Optional.of("gcp");
        facts.platform = facts.platform.or(() -> Optional.of(Platform.GKE));
        if (isPool(root)) {
            pool(root, root.get("cluster"));
            return;
        }
        fields.check(root, "Cluster");
        if (root.at("autopilot", "enabled").booleanOr(false)) {
            facts.platform = Optional.of(Platform.GKE_AUTOPILOT);
        } else {
            autoscaling(root.get("autoscaling"));
        }
        location(root.get("location").textOr(root.get("zone").textOr("")));
        root.get("nodePools").items().forEach(pool -> pool(pool, root));
    }

    private void autoscaling(Value autoscaling) {
        switch (autoscaling.get("autoscalingProfile").textOr("")) {
            case "OPTIMIZE_UTILIZATION" -> facts.autoscalingProfile = Optional.of("optimize-utilization");
            case "BALANCED" -> facts.autoscalingProfile = Optional.of("balanced");
            default -> facts.autoscalingProfile = Optional.empty();
        }
        Value provisioning = autoscaling.get("enableNodeAutoprovisioning");
        if (provisioning.booleanOr(false)) {
            warnings.add(
                    InferenceWarning.NODE_AUTO_PROVISIONING,
                    provisioning.location(),
                    "node auto-provisioning is not modelled: only the pools that exist grow, where GKE may make a new one");
        }
        Map<String, List<String>> flags = new LinkedHashMap<>();
        for (Value limit : autoscaling.get("resourceLimits").items()) {
            String range = whole(limit.get("minimum")).orElse(0) + ":"
                    + whole(limit.get("maximum")).orElse(0);
            String type = limit.get("resourceType").text();
            switch (type) {
                case "cpu" -> flags.put(Flag.CORES_TOTAL.name(), List.of(range));
                case "memory" -> flags.put(Flag.MEMORY_TOTAL.name(), List.of(range));
                default ->
                    flags.computeIfAbsent(Flag.GPU_TOTAL.name(), name -> new ArrayList<>())
                            .add(type + ":" + range);
            }
        }
        // The limits are auto-provisioning's, but while that is on they hold for every pool.
        if (provisioning.booleanOr(false) && !flags.isEmpty()) {
            facts.flags = Optional.of(
                    new FoundFlags(flags, autoscaling.get("resourceLimits").location()));
        }
    }

    /** With the cluster's description, which is absent for a pool that is listed alone. */
    private void pool(Value pool, Value cluster) {
        if (pool.get("status").textOr("").equals("STOPPING")) {
            return;
        }
        fields.check(pool, "NodePool");
        Matcher link = SELF_LINK.matcher(pool.get("selfLink").textOr(""));
        Optional<String> clusterName = link.matches()
                ? Optional.of(link.group(2))
                : cluster.get("name").optional(Value::text);
        Map<String, String> urlByZone = new LinkedHashMap<>();
        for (String url : pool.get("instanceGroupUrls").textList()) {
            Matcher zone = ZONE_OF_URL.matcher(url);
            if (zone.matches()) {
                // A blue-green upgrade lists the new groups after the old.
                urlByZone.put(zone.group(1), url.replace("/instanceGroupManagers/", "/instanceGroups/"));
            }
        }
        Set<String> zones = new LinkedHashSet<>(pool.get("locations").textList());
        zones.addAll(urlByZone.keySet());
        if (zones.isEmpty()) {
            zones.addAll(cluster.get("locations").textList());
        }
        if (zones.isEmpty()) {
            throw pool.get("locations").error("is required, as nothing else gives the pool's zones");
        }
        for (String zone : zones) {
            FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.GKE_POOL, pool.location());
            group.pool = Optional.of(
                    new FoundGroup.Pool(FoundGroup.Pool.GKE, pool.get("name").text()));
            group.cluster = clusterName;
            group.id = Optional.ofNullable(urlByZone.get(zone));
            group.zones = List.of(zone);
            sizes(group, pool);
            machine(group, pool.get("config"));
            Optional<Integer> maxPods = whole(pool.at("maxPodsConstraint", "maxPodsPerNode"))
                    .or(() -> whole(cluster.at("defaultMaxPodsConstraint", "maxPodsPerNode")));
            group.kubelet = new KubeletSettings(
                    maxPods.filter(pods -> pods > 0),
                    reserves(pool.at("config", "kubeletConfig", "reservedResourcesConfig")),
                    Map.of(),
                    Map.of());
            location(zone);
            groups.accept(group.build());
        }
    }

    /** The API leaves out a number that is zero. */
    private static void sizes(FoundGroupBuilder group, Value pool) {
        Value autoscaling = pool.get("autoscaling");
        boolean enabled = autoscaling.get("enabled").booleanOr(false);
        group.autoscalingEnabled = Optional.of(enabled);
        group.desiredSize = Optional.of(whole(pool.get("initialNodeCount")).orElse(0));
        int totalMax = whole(autoscaling.get("totalMaxNodeCount")).orElse(0);
        if (enabled && totalMax > 0) {
            group.totalLimits = Optional.of(new FoundGroup.Limits(
                    whole(autoscaling.get("totalMinNodeCount")).orElse(0), totalMax));
        } else if (enabled) {
            int min = whole(autoscaling.get("minNodeCount")).orElse(0);
            int max = whole(autoscaling.get("maxNodeCount")).orElse(0);
            group.minSize = Optional.of(min);
            group.maxSize = Optional.of(max);
            group.desiredSize = group.desiredSize.map(size -> Math.max(min, Math.min(max, size)));
        }
    }

    private static void machine(FoundGroupBuilder group, Value config) {
        String type = config.get("machineType").textOr("e2-medium");
        group.instanceTypes = List.of(type);
        boolean preemptible = config.get("preemptible").booleanOr(false);
        boolean spot = config.get("spot").booleanOr(false);
        group.spot = Optional.of(spot || preemptible);
        if (spot || preemptible) {
            group.labels.put(spot ? "cloud.google.com/gke-spot" : "cloud.google.com/gke-preemptible", "true");
        }
        group.labels.put("cloud.google.com/gke-provisioning", spot ? "spot" : preemptible ? "preemptible" : "standard");
        group.labels.put(
                "cloud.google.com/machine-family", type.startsWith("custom-") ? "n1" : type.replaceFirst("-.*", ""));
        group.nodeImage = config.get("imageType").optional(Value::text);
        if (group.nodeImage.orElse("").toUpperCase(Locale.ROOT).startsWith("WINDOWS")) {
            group.labels.put(Labels.OS, "windows");
            group.taints.add(new Taint("node.kubernetes.io/os", "windows", Taint.Effect.NO_SCHEDULE));
        }
        if (config.at("sandboxConfig", "type").textOr("").equalsIgnoreCase("gvisor")) {
            group.labels.put("sandbox.gke.io/runtime", "gvisor");
            group.taints.add(new Taint("sandbox.gke.io/runtime", "gvisor", Taint.Effect.NO_SCHEDULE));
        }
        if (config.at("workloadMetadataConfig", "mode").textOr("").equals("GKE_METADATA")) {
            group.labels.put("iam.gke.io/gke-metadata-server-enabled", "true");
        }
        disks(group, config);
        config.get("accelerators").items().forEach(accelerator -> accelerator(group, accelerator));
        group.labels.putAll(config.get("labels").textMap());
        config.get("taints").items().forEach(taint -> group.taints.add(TaintText.ofApi(taint)));
        config.get("consolidationDelay")
                .optional(delay -> delay.parse(Durations::parse))
                .ifPresent(delay -> group.options.put(Flag.SCALE_DOWN_UNNEEDED_TIME.name(), Durations.format(delay)));
    }

    private static void disks(FoundGroupBuilder group, Value config) {
        int scratch = whole(config.at("ephemeralStorageLocalSsdConfig", "localSsdCount"))
                .orElse(0);
        group.diskGib = whole(config.get("diskSizeGb"))
                .or(() -> whole(config.at("bootDisk", "sizeGb")))
                .filter(size -> size > 0)
                .map(Integer::longValue);
        if (scratch > 0) {
            group.diskGib = Optional.of(scratch * LOCAL_SSD_GIB);
            group.labels.put("cloud.google.com/gke-ephemeral-storage-local-ssd", "true");
        }
        if (whole(config.get("localSsdCount")).orElse(0) > 0) {
            group.labels.put("cloud.google.com/gke-local-ssd", "true");
        }
        if (whole(config.at("localNvmeSsdBlockConfig", "localSsdCount")).orElse(0) > 0) {
            group.labels.put("cloud.google.com/gke-local-nvme-ssd", "true");
        }
        config.get("diskType")
                .optional(Value::text)
                .ifPresent(type -> group.labels.put("cloud.google.com/gke-boot-disk", type));
    }

    private static void accelerator(FoundGroupBuilder group, Value accelerator) {
        group.labels.put(
                "cloud.google.com/gke-accelerator",
                accelerator.get("acceleratorType").text());
        long devices = whole(accelerator.get("acceleratorCount")).orElse(1);
        Value partition = accelerator.get("gpuPartitionSize");
        if (!partition.textOr("").isEmpty()) {
            group.labels.put("cloud.google.com/gke-gpu-partition-size", partition.text());
            devices *= partition.parse(GkeReader::partitions);
        }
        Value sharing = accelerator.get("gpuSharingConfig");
        int clients = whole(sharing.get("maxSharedClientsPerGpu")).orElse(0);
        if (clients > 0) {
            group.labels.put("cloud.google.com/gke-max-shared-clients-per-gpu", Integer.toString(clients));
            group.labels.put(
                    "cloud.google.com/gke-gpu-sharing-strategy",
                    sharing.get("gpuSharingStrategy").textOr("").equals("MPS") ? "mps" : "time-sharing");
            devices *= clients;
        }
        group.resources = group.resources.with(Resources.NVIDIA_GPU, devices);
        group.taints.add(new Taint(Resources.NVIDIA_GPU, "present", Taint.Effect.NO_SCHEDULE));
    }

    private static int partitions(String size) {
        if (!size.matches("[1-7]g\\..+")) {
            throw new IllegalArgumentException("expected a partition size such as 1g.5gb, found " + size);
        }
        return PARTITIONS.getOrDefault(size, 7 / (size.charAt(0) - '0'));
    }

    private static Map<String, String> reserves(Value config) {
        Map<String, String> reserves = new TreeMap<>();
        whole(config.get("effectiveCpuReservedMillicore"))
                .or(() -> whole(config.get("cpuReservedMillicore")))
                .ifPresent(millis -> reserves.put(Resources.CPU, millis + "m"));
        whole(config.get("effectiveMemoryReservedMib"))
                .or(() -> whole(config.get("memoryReservedMib")))
                .ifPresent(mib -> reserves.put(Resources.MEMORY, mib + "Mi"));
        return reserves;
    }

    private void location(String regionOrZone) {
        Matcher zone = ZONE.matcher(regionOrZone);
        facts.setRegion(zone.matches() ? zone.group(1) : regionOrZone);
    }

    private static Optional<Integer> whole(Value number) {
        return number.optional(Peek::count);
    }
}
