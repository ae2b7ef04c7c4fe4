package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the input tells of where Karpenter launches, and of how its provider is set up.
 *
 * @param nodePools every version of each
 * @param nodes every Node of the input, whoever owns it
 * @param settings the provider's, by their names among the {@link #VARIABLES}
 */
public record MachineInputs(
        List<Document> nodePools,
        List<Document> nodeClasses,
        List<Document> nodeClaims,
        List<NodeSpec> nodes,
        Map<String, Value> settings) {
    /** The kinds of node class that are read. */
    public static final List<ObjectKind> KINDS =
            Stream.of(NodeClassKind.values()).map(NodeClassKind::objectKind).toList();

    /** The environment variables of Karpenter's Deployment that bear on its machines. */
    public static final List<String> VARIABLES = List.of(
            "VM_MEMORY_OVERHEAD_PERCENT",
            "RESERVED_ENIS",
            "AWS_REGION",
            "LOCATION",
            "NETWORK_PLUGIN",
            "NETWORK_PLUGIN_MODE");

    private static final double DEFAULT_MEMORY_OVERHEAD = 0.075;

    /** The {@code cloud} and {@code region} of {@code spec.pricing}, as far as these objects show them. */
    public Map<String, String> impliedPricing() {
        Map<String, String> implied = new LinkedHashMap<>();
        cloud().ifPresent(cloud -> {
            implied.put("cloud", cloud.id());
            region().ifPresent(region -> implied.put("region", region));
        });
        return implied;
    }

    Optional<Cloud> cloud() {
        return nodePools.stream()
                .flatMap(pool -> NodeClassKind.of(classOf(pool)).stream())
                .map(NodeClassKind::cloud)
                .findFirst();
    }

    Optional<String> region() {
        return machineLabels()
                .flatMap(labels -> regionOf(labels).stream())
                .findFirst()
                .or(() -> regionOfZones(nodeClasses.stream()
                        .flatMap(one -> one.root().at("status", "subnets").items().stream())
                        .map(subnet -> subnet.get("zone").textOr(""))))
                .or(() -> setting("AWS_REGION").or(() -> setting("LOCATION")).map(Value::text))
                .or(() -> requiredValues(Labels.REGION).findFirst())
                .or(() -> regionOfZones(requiredValues(Labels.ZONE)))
                .or(() -> requiredValues(LaunchZones.ZONE_ID)
                        .flatMap(id -> LaunchZones.regionOfId(id).stream())
                        .findFirst())
                .or(() -> nodes.stream()
                        .flatMap(node -> regionOf(node.labels()).stream())
                        .findFirst())
                .map(region -> region.toLowerCase(Locale.ROOT));
    }

    private static Optional<String> regionOf(Map<String, String> labels) {
        return Optional.ofNullable(labels.get(Labels.REGION))
                .filter(region -> !region.isBlank())
                .or(() -> ZoneNames.regionOf(labels.getOrDefault(Labels.ZONE, "")));
    }

    private static Optional<String> regionOfZones(Stream<String> zones) {
        return zones.flatMap(zone -> ZoneNames.regionOf(zone).stream()).findFirst();
    }

    /** The labels of Karpenter's own nodes and NodeClaims. */
    Stream<Map<String, String>> machineLabels() {
        return Stream.concat(
                nodes.stream().map(NodeSpec::labels).filter(labels -> labels.containsKey(KarpenterLabels.NODE_POOL)),
                nodeClaims.stream()
                        .map(claim -> claim.root().at("metadata", "labels").textMap()));
    }

    /** The values that any pool's requirements allow by name for the label. */
    Stream<String> requiredValues(String key) {
        return nodePools.stream()
                .flatMap(pool -> pool.root().at("spec", "template", "spec", "requirements").items().stream())
                .filter(one -> one.get("key").textOr("").equals(key)
                        && one.get("operator").textOr("").equals("In"))
                .flatMap(one -> one.get("values").textList().stream());
    }

    /** The running nodes of the pools that use the class. */
    List<NodeSpec> nodesOf(String nodeClass) {
        Set<String> pools = nodePools.stream()
                .filter(pool -> classOf(pool).get("name").textOr("").equals(nodeClass))
                .map(Document::name)
                .collect(Collectors.toSet());
        return nodes.stream()
                .filter(node -> pools.contains(node.labels().get(KarpenterLabels.NODE_POOL)))
                .toList();
    }

    private static Value classOf(Document pool) {
        return pool.root().at("spec", "template", "spec", "nodeClassRef");
    }

    Optional<Value> setting(String variable) {
        return Optional.ofNullable(settings.get(variable)).flatMap(Value::peek);
    }

    /** The share of a machine's memory that the provider expects its node not to report. */
    double memoryOverhead() {
        return setting("VM_MEMORY_OVERHEAD_PERCENT")
                .map(value -> value.parse(MachineInputs::share))
                .orElse(DEFAULT_MEMORY_OVERHEAD);
    }

    int reservedEnis() {
        return setting("RESERVED_ENIS")
                .map(value -> value.parse(MachineInputs::count))
                .orElse(0);
    }

    private static double share(String text) {
        if (!text.matches("0(\\.\\d*)?|\\.\\d+")) {
            throw new IllegalArgumentException("expected a share from 0 to below 1, such as 0.075 for 7.5%");
        }
        return Double.parseDouble(text);
    }

    private static int count(String text) {
        if (!text.matches("\\d{1,4}")) {
            throw new IllegalArgumentException("expected a number of network interfaces, such as 1");
        }
        return Integer.parseInt(text);
    }
}
