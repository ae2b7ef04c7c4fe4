package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.Taints;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Reads the node groups of an eksctl {@code ClusterConfig}, with eksctl's defaults: the type is m5.large, the minimum
 * is the desired capacity or else 2, and the maximum is the desired capacity or else the minimum. So a group that
 * states no {@code maxSize} cannot grow. A type that an {@code instanceSelector} or a launch template decides is unknown.
 */
final class EksctlReader {
    static final String CLUSTER_LABEL = "alpha.eksctl.io/cluster-name";

    private static final String DEFAULT_TYPE = "m5.large";
    private static final int DEFAULT_SIZE = 2;

    /** The keys whose misspelling would change the answer, and eksctl's others that look like them. */
    private static final List<String> KEYS = List.of("""
            name instanceType instanceTypes instancesDistribution instanceSelector minSize maxSize desiredCapacity
            availabilityZones labels taints tags spot maxPodsPerNode subnets instanceName instancePrefix iam ami ssh
            """.strip().split("\\s+"));

    private final Value config;
    private final Warnings warnings;

    EksctlReader(Value config, Warnings warnings) {
        config.get("kind").oneOf(List.of("ClusterConfig"));
        this.config = config;
        this.warnings = warnings;
    }

    static boolean recognises(Document document) {
        return document.group().equals("eksctl.io");
    }

    Optional<String> region() {
        return config.at("metadata", "region").optional(Value::text).filter(region -> !region.isEmpty());
    }

    List<FoundGroup> groups() {
        List<FoundGroup> groups = new ArrayList<>();
        field(config, "nodeGroups").items().forEach(entry -> groups.add(group(entry, false)));
        field(config, "managedNodeGroups").items().forEach(entry -> groups.add(group(entry, true)));
        return groups;
    }

    private FoundGroup group(Value entry, boolean managed) {
        warnOfMisspellings(entry);
        Draft group = new Draft(FoundGroup.Origin.EKSCTL, entry.location());
        String name = field(entry, "name").text();
        group.cluster = config.at("metadata", "name").optional(Value::text);
        field(entry, "tags").entries().forEach(tag -> AwsTags.add(group, tag.key(), tag, warnings));
        if (managed) {
            group.managedAs(name);
        } else {
            group.pool = Optional.of(new FoundGroup.Pool(FoundGroup.Pool.EKSCTL, name));
            group.autoDiscovered = Optional.of(group.tags.containsKey(AwsTags.ENABLED)
                    || entry.at("iam", "withAddonPolicies", "autoScaler").booleanOr(false));
        }
        sizes(entry, group);
        Value shares = field(entry, "instancesDistribution");
        group.spot = Optional.of(field(entry, "spot").booleanOr(false)
                || Distribution.isSpot(
                        field(shares, "onDemandBaseCapacity"),
                        field(shares, "onDemandPercentageAboveBaseCapacity"),
                        group.maxSize.orElseThrow(),
                        warnings));
        group.instanceTypes = instanceTypes(entry, name);
        group.zones = zones(entry);
        group.maxPods = count(entry, "maxPodsPerNode").filter(pods -> pods > 0);
        if (field(entry, "amiFamily").textOr("").toLowerCase(Locale.ROOT).startsWith("windows")) {
            group.labels.put(Labels.OS, "windows");
        }
        group.labels.putAll(field(entry, "labels").textMap());
        group.labels.put(FoundGroup.Pool.EKSCTL, name);
        group.cluster.ifPresent(cluster -> group.labels.put(CLUSTER_LABEL, cluster));
        group.taints.addAll(taints(field(entry, "taints")));
        return group.build();
    }

    private static void sizes(Value entry, Draft group) {
        Optional<Integer> desired = count(entry, "desiredCapacity");
        int min = count(entry, "minSize").or(() -> desired).orElse(DEFAULT_SIZE);
        // EKS takes no maximum of zero.
        int max = count(entry, "maxSize").orElse(Math.max(desired.orElse(min), group.managed ? 1 : 0));
        if (desired.isPresent() && (desired.get() < min || desired.get() > max)) {
            throw field(entry, "desiredCapacity").error("must lie between minSize and maxSize");
        }
        group.minSize = Optional.of(min);
        group.maxSize = Optional.of(max);
        group.desiredSize = Optional.of(desired.orElse(min));
    }

    private List<String> instanceTypes(Value entry, String name) {
        List<String> types = new ArrayList<>(field(entry, "instanceTypes").textList());
        types.addAll(
                field(field(entry, "instancesDistribution"), "instanceTypes").textList());
        if (!types.isEmpty()) {
            return types;
        }
        String type = field(entry, "instanceType").textOr("");
        if (!type.isEmpty() && !type.equals("mixed")) {
            return List.of(type);
        }
        Value selector = field(entry, "instanceSelector");
        if (!selector.entries().isEmpty()) {
            warnings.add(
                    selector.location(),
                    "instanceSelector is not modelled, so this file gives no instance type for " + name
                            + "; eksctl's --dry-run prints the file with the types filled in");
            return List.of();
        }
        return field(entry, "launchTemplate").isPresent() ? List.of() : List.of(DEFAULT_TYPE);
    }

    /** The group's own zones, else those of its subnets, else the cluster's. */
    private List<String> zones(Value entry) {
        List<String> own = field(entry, "availabilityZones").textList();
        if (!own.isEmpty()) {
            return own;
        }
        List<String> named = field(entry, "subnets").textList();
        String side = field(entry, "privateNetworking").booleanOr(false) ? "private" : "public";
        List<String> ofSubnets = config.at("vpc", "subnets", side).entries().stream()
                .filter(subnet -> named.isEmpty()
                        || named.contains(subnet.key())
                        || named.contains(subnet.get("id").textOr("")))
                // A subnet's key is its zone or a name of the user's choosing.
                .map(subnet -> subnet.get("az").textOr(subnet.key()))
                .filter(zone -> region().filter(zone::startsWith).isPresent())
                .distinct()
                .toList();
        return ofSubnets.isEmpty() && named.isEmpty()
                ? field(config, "availabilityZones").textList()
                : ofSubnets;
    }

    /** A list as on a Node, or the older mapping from key to {@code value:Effect} or {@code Effect}. */
    private static List<Taint> taints(Value taints) {
        if (taints.isMapping()) {
            return taints.entries().stream()
                    .map(taint ->
                            taint.parse(text -> AwsTags.taint(taint.key(), text.contains(":") ? text : ":" + text)))
                    .toList();
        }
        return taints.items().stream().map(Taints::read).toList();
    }

    private void warnOfMisspellings(Value entry) {
        for (Value field : entry.entries()) {
            if (KEYS.stream().noneMatch(field.key()::equalsIgnoreCase)) {
                Suggestions.nearest(field.key(), KEYS)
                        // eksctl has many long keys that merely contain one of these.
                        .filter(key -> Math.abs(key.length() - field.key().length()) <= 2)
                        .ifPresent(key -> warnings.add(field.location(), "passed over; was " + key + " meant?"));
            }
        }
    }

    private static Optional<Integer> count(Value entry, String key) {
        return field(entry, key).optional(value -> value.intValue(0));
    }

    /** eksctl decodes with Go's JSON package, to which the case of a key is nothing. */
    private static Value field(Value mapping, String key) {
        return mapping.entries().stream()
                .filter(entry -> entry.key().equalsIgnoreCase(key))
                .findFirst()
                .orElseGet(() -> mapping.get(key));
    }
}
