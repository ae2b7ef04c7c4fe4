package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.catalog.AwsTables;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the zones in which a node class can launch, each with its id or, where it has none, the empty text. */
final class LaunchZones {
    static final String ZONE_ID = "topology.k8s.aws/zone-id";

    /** What Azure calls the place of a machine that is in no availability zone. */
    static final String REGIONAL = "0";

    private static final Set<String> AZURE_WITHOUT_ZONES = Set.of(
            "australiacentral",
            "australiacentral2",
            "australiasoutheast",
            "brazilsoutheast",
            "canadaeast",
            "francesouth",
            "germanynorth",
            "jioindiacentral",
            "jioindiawest",
            "koreasouth",
            "northcentralus",
            "norwaywest",
            "southafricawest",
            "southindia",
            "swedensouth",
            "switzerlandwest",
            "uaecentral",
            "ukwest",
            "westcentralus",
            "westindia",
            "westus");

    /** Accounts differ in which letters they have here. */
    private static final Set<String> AWS_WITH_OTHER_LETTERS = Set.of("us-west-1", "ap-northeast-1");

    /** Clusters seldom have subnets in more, so nodes in this many zones are taken to show them all. */
    private static final int USUAL_ZONES = 3;

    private final MachineInputs inputs;
    private final Cloud cloud;
    private final String region;
    private final Warnings warnings;

    LaunchZones(MachineInputs inputs, Cloud cloud, String region, Warnings warnings) {
        this.inputs = inputs;
        this.cloud = cloud;
        this.region = region;
        this.warnings = warnings;
    }

    static Optional<String> regionOfId(String zoneId) {
        return Catalog.builtInRegions(Cloud.AWS).stream()
                .filter(region -> AwsTables.zoneIds(region).contains(zoneId))
                .findFirst();
    }

    Map<String, String> of(Value nodeClass) {
        Map<String, String> zones = new TreeMap<>();
        for (Value subnet : nodeClass.at("status", "subnets").items()) {
            subnet.peek("zone")
                    .ifPresent(
                            zone -> zones.put(zone.text(), subnet.get("zoneID").textOr("")));
        }
        if (zones.isEmpty()) {
            assumed().forEach(zone -> zones.put(zone, ""));
        }
        if (cloud == Cloud.AWS && zones.containsValue("")) {
            addIds(zones);
        }
        return zones;
    }

    private Set<String> assumed() {
        Set<String> zones = new TreeSet<>();
        inputs.machineLabels()
                .map(labels -> labels.getOrDefault(Labels.ZONE, ""))
                .filter(zone -> zone.startsWith(region))
                .forEach(zones::add);
        List<String> all = ofRegion();
        if (zones.size() < USUAL_ZONES) {
            zones.addAll(all);
        }
        boolean lettersUnknown = cloud == Cloud.AWS
                && (AWS_WITH_OTHER_LETTERS.contains(region)
                        || AwsTables.zones(region).isEmpty());
        inputs.requiredValues(Labels.ZONE)
                .filter(zone -> zone.startsWith(region))
                .filter(zone -> lettersUnknown
                        || all.contains(zone)
                        || ZoneNames.localZoneOf(zone).isPresent())
                .forEach(zones::add);
        if (cloud == Cloud.AWS) {
            warnings.add(
                    MachineWarning.LAUNCH_ZONES_ASSUMED,
                    "a node class without status.subnets is taken to have subnets in " + String.join(", ", zones)
                            + "; a NodePool can require fewer zones");
        }
        return zones;
    }

    private List<String> ofRegion() {
        if (cloud == Cloud.AZURE) {
            return AZURE_WITHOUT_ZONES.contains(region)
                    ? List.of(REGIONAL)
                    : List.of(region + "-1", region + "-2", region + "-3");
        }
        List<String> known = AwsTables.zones(region);
        return known.isEmpty() ? List.of(region + "a", region + "b", region + "c") : known;
    }

    /** Running nodes show the account's own pairs. The other zones get the other ids in order, the pools' first. */
    private void addIds(Map<String, String> zones) {
        Stream.concat(inputs.machineLabels(), inputs.nodes().stream().map(NodeSpec::labels))
                .filter(labels -> labels.containsKey(ZONE_ID))
                .forEach(labels ->
                        zones.replace(labels.getOrDefault(Labels.ZONE, ""), "", labels.getOrDefault(ZONE_ID, "")));
        List<String> free = new ArrayList<>(AwsTables.zoneIds(region));
        free.removeAll(zones.values());
        List<String> unpaired = zones.keySet().stream()
                .filter(zone -> "".equals(zones.get(zone))
                        && ZoneNames.localZoneOf(zone).isEmpty())
                .toList();
        if (free.size() > unpaired.size()) {
            List<String> required = inputs.requiredValues(ZONE_ID).toList();
            free.sort((one, other) -> Boolean.compare(required.contains(other), required.contains(one)));
        }
        for (int i = 0; i < Math.min(free.size(), unpaired.size()); i++) {
            zones.put(unpaired.get(i), free.get(i));
        }
    }
}
