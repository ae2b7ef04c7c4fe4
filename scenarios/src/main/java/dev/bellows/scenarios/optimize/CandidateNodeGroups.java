package dev.bellows.scenarios.optimize;

import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.allocatable.ManagedNodes;
import dev.bellows.pricing.allocatable.NodeSettings;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.format.CandidateMachineTypes;
import dev.bellows.scenarios.format.platform.CloudProvider;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.optimum.optimizer.PodNeeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The node groups that an optimisation may choose from. */
final class CandidateNodeGroups {
    /** More than any cluster has. */
    private static final int MAX_SIZE = 100_000;

    /** Labels that say what a machine is or how it is bought, which another machine cannot inherit. */
    private static final Pattern MACHINE_LABEL = Pattern.compile(
            ".*/(arch|os|instance-type|hostname|region|capacityType|capacity-type|gke-spot|gke-preemptible|gke-provisioning"
                    + "|scalesetpriority|machine-family|instance-(family|category|size|cpu|memory|generation))");

    /**
     * What one of today's groups is for: the labels that pods look at, and its taints.
     *
     * @param gpuModel present if pods ask for that model by a label
     */
    private record Role(Map<String, String> labels, List<Taint> taints, boolean gpu, Optional<String> gpuModel) {}

    private final Cluster cluster;
    private final CandidateFilter filter;
    private final Set<String> archs = new HashSet<>();

    /** The cluster has its prices. */
    CandidateNodeGroups(Cluster cluster, CandidateFilter filter) {
        this.cluster = cluster;
        this.filter = filter;
        existingMachines().forEach(node -> archs.add(node.labels().getOrDefault(Labels.ARCH, "amd64")));
        if (archs.isEmpty()) {
            archs.add("amd64");
        }
    }

    private Stream<NodeSpec> existingMachines() {
        return cluster.nodeGroups().isEmpty()
                ? cluster.nodes().stream().map(Node::spec)
                : cluster.nodeGroups().stream().map(NodeGroup::node);
    }

    /** Today's groups that have a price and pass the filters. */
    List<NodeGroup> existingGroups(Optional<CandidateMachineTypes> catalog) {
        return cluster.nodeGroups().stream()
                .filter(group -> group.hourlyPrice().isPresent())
                .filter(group ->
                        filter.admits(typeOf(group, catalog), group.node().spot(), archs))
                .toList();
    }

    /** Whether one of today's groups fails the filters that were asked for. */
    boolean rulesOutToday(Optional<CandidateMachineTypes> catalog) {
        return cluster.nodeGroups().stream()
                .anyMatch(group -> group.hourlyPrice().isPresent()
                        && filter.rulesOut(typeOf(group, catalog), group.node().spot()));
    }

    /** The group as the filters see it: with its type's nominal size, if that is known. */
    private static MachineType typeOf(NodeGroup group, Optional<CandidateMachineTypes> catalog) {
        NodeSpec node = group.node();
        String name = node.labels().getOrDefault(Labels.INSTANCE_TYPE, "");
        MachineType.Builder type = catalog.flatMap(known -> find(known, node))
                .or(() -> Cloud.ofInstanceType(name).flatMap(cloud -> Catalog.builtInShape(cloud, name)))
                .map(MachineType::toBuilder)
                .orElseGet(() -> {
                    MachineType.Builder described = MachineType.builder(
                                    group.name().replaceAll("[^\\w.-]", "_"))
                            .cpu(Math.max(1, node.capacity().cpuMillis()) / 1000.0)
                            .memoryGiB((double) Math.max(1, node.capacity().memoryBytes()) / (1L << 30))
                            .gpus((int)
                                    Math.min(Integer.MAX_VALUE, node.capacity().gpus()))
                            .arch(node.labels().getOrDefault(Labels.ARCH, "amd64"));
                    node.gpuType().ifPresent(described::gpuModel);
                    return described;
                });
        double price = group.hourlyPrice().orElseThrow();
        return type.onDemandHourly(price).spotHourly(price).build();
    }

    private static Optional<MachineType> find(CandidateMachineTypes catalog, NodeSpec node) {
        String name = node.labels().getOrDefault(Labels.INSTANCE_TYPE, "");
        return Stream.concat(
                        catalog.types().stream(),
                        Stream.ofNullable(node.labels().get(Labels.REGION))
                                .flatMap(region -> catalog.typesOfRegion().apply(region).stream()))
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** A group for each type that passes the filters, in each role and region that today's groups have. */
    List<NodeGroup> catalogGroups(CandidateMachineTypes catalog, PodNeeds needs) {
        Map<Role, List<NodeGroup>> roles = new LinkedHashMap<>();
        for (NodeGroup group : cluster.nodeGroups()) {
            // The catalogue's prices are those of Linux.
            if (group.node().labels().getOrDefault(Labels.OS, "linux").equals("linux")) {
                roles.computeIfAbsent(roleOf(group.node(), catalog, needs), unused -> new ArrayList<>())
                        .add(group);
            }
        }
        if (roles.isEmpty() || needs.somePodToleratesNone(cluster.nodeGroups())) {
            roles.putIfAbsent(new Role(Map.of(), List.of(), false, Optional.empty()), List.of());
        }
        List<CandidateRegion> regions = CandidateRegion.of(cluster.nodeGroups(), catalog.region());
        Set<String> names =
                cluster.nodeGroups().stream().map(NodeGroup::name).collect(Collectors.toCollection(HashSet::new));
        List<NodeGroup> groups = new ArrayList<>();
        roles.forEach((role, today) -> {
            boolean plain = roles.size() == 1
                    || (role.labels().isEmpty() && role.taints().isEmpty() && !role.gpu());
            String suffix = (filter.spot() ? "-spot" : "")
                    + (plain ? "" : "-" + today.get(0).name());
            Duration provisionTime = today.stream()
                    .map(NodeGroup::provisionTime)
                    .max(Comparator.naturalOrder())
                    .orElse(NodeGroup.DEFAULT_PROVISION_TIME);
            for (CandidateRegion region : regions) {
                String place = region.name()
                        .filter(name -> regions.size() > 1)
                        .map(name -> "-" + name)
                        .orElse("");
                for (MachineType type :
                        region.name().map(catalog.typesOfRegion()).orElse(catalog.types())) {
                    offered(type, role, region, catalog)
                            .ifPresent(group -> groups.add(group.toBuilder()
                                    .name(unused(type.name() + suffix + place, region.zones(), names))
                                    .maxSize(MAX_SIZE)
                                    .provisionTime(provisionTime)
                                    .build()));
                }
            }
        });
        return groups;
    }

    /** A group of the type, in those zones of the region where it has a price; absent if it fails the filters there. */
    private Optional<NodeGroup> offered(
            MachineType type, Role role, CandidateRegion region, CandidateMachineTypes catalog) {
        // What costs nothing passes any filter of prices, so this spares making a node of most types.
        if (!matchesRole(type, role) || !admitsAt(0, type)) {
            return Optional.empty();
        }
        NodeSpec node = node(type, role, catalog, region.name(), region.zones());
        List<String> zones = region.zones().stream()
                .filter(zone -> catalog.model().nodePrice(node.inZone(zone)).orElse(0) > 0)
                .toList();
        if (zones.isEmpty() && !region.zones().isEmpty()) {
            return Optional.empty();
        }
        NodeGroup group = PricingModels.pricedBy(
                NodeGroup.builder(
                                type.name(),
                                zones.equals(region.zones()) ? node : node(type, role, catalog, region.name(), zones))
                        .zones(zones)
                        .build(),
                catalog.model()::nodePrice);
        double price = group.hourlyPrice().orElse(0);
        return price > 0 && admitsAt(price, type) ? Optional.of(group) : Optional.empty();
    }

    private boolean admitsAt(double price, MachineType type) {
        MachineType.Builder priced = type.toBuilder();
        return filter.admits(
                (filter.spot() ? priced.spotHourly(price) : priced.onDemandHourly(price)).build(),
                filter.spot(),
                archs);
    }

    /** A name that is free, also with a zone after it. */
    private static String unused(String preferred, List<String> zones, Set<String> names) {
        if (names.contains(preferred) || zones.stream().anyMatch(zone -> names.contains(preferred + "-" + zone))) {
            return unused(preferred + "-new", zones, names);
        }
        names.add(preferred);
        return preferred;
    }

    private static Role roleOf(NodeSpec node, CandidateMachineTypes catalog, PodNeeds needs) {
        Map<String, String> labels = new TreeMap<>(needs.selectedLabels(node));
        labels.keySet().removeIf(key -> MACHINE_LABEL.matcher(key).matches());
        boolean byModel = labels.keySet().stream()
                .anyMatch(key -> Labels.ACCELERATORS.contains(key) || key.startsWith("nvidia.com/gpu.product"));
        return new Role(
                labels,
                node.taints().stream()
                        .filter(taint -> !MACHINE_LABEL.matcher(taint.key()).matches())
                        .toList(),
                node.hasGpu(),
                byModel ? find(catalog, node).flatMap(MachineType::gpuModel).or(node::gpuType) : Optional.empty());
    }

    private static boolean matchesRole(MachineType type, Role role) {
        return (!role.gpu() || type.gpus().orElse(0) > 0)
                && role.gpuModel()
                        .map(model -> model.equalsIgnoreCase(type.gpuModel().orElse("")))
                        .orElse(true);
    }

    /** As a group with that {@code instanceType} and the role's labels and taints has it. */
    private NodeSpec node(
            MachineType type, Role role, CandidateMachineTypes catalog, Optional<String> region, List<String> zones) {
        NodeSpec managed = ManagedNodes.of(
                catalog.platform().nodes(),
                catalog.cloud(),
                type,
                NodeSettings.usual(filter.spot(), catalog.prefixDelegation()));
        Map<String, String> labels = new TreeMap<>(managed.labels());
        region.ifPresent(name -> labels.put(Labels.REGION, name));
        labels.putAll(role.labels());
        catalog.cloud()
                .filter(cloud -> !zones.isEmpty())
                .ifPresent(cloud -> labels.put(CloudProvider.of(cloud).diskZoneLabel(), zones.get(0)));
        NodeSpec node = managed.toBuilder().labels(labels).taints(role.taints()).build();
        // Where no platform was shown, no admission has given the pods a toleration for their GPUs.
        return catalog.shownPlatform().isEmpty() && node.hasGpu() && !node.spot()
                ? node
                : catalog.platform().tainted(node);
    }
}
