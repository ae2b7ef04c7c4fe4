package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Taint;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads the output of {@code aws autoscaling describe-auto-scaling-groups} and {@code aws eks describe-nodegroup}, in
 * JSON or YAML, whole or as {@code --query} unwraps it. Groups that are being deleted are left out. Neither command
 * shows launch templates, so a type that only the template names is known just from running instances.
 */
final class AwsReader {
    private static final String GROUPS = "AutoScalingGroups";
    private static final String GROUP_NAME = "AutoScalingGroupName";
    private static final String NODEGROUP = "nodegroup";
    private static final String NODEGROUP_NAME = "nodegroupName";
    private static final String CLUSTER_TAG = "kubernetes.io/cluster/";
    private static final List<String> EFFECTS =
            Arrays.stream(Taint.Effect.values()).map(Taint.Effect::name).toList();

    private final Warnings warnings;
    private final Consumer<FoundGroup> groups;
    private final Consumer<String> regions;

    AwsReader(Warnings warnings, Consumer<FoundGroup> groups, Consumer<String> regions) {
        this.warnings = warnings;
        this.groups = groups;
        this.regions = regions;
    }

    static boolean recognises(Value root) {
        return root.get(GROUPS).isPresent()
                || root.get(GROUP_NAME).isPresent()
                || Peek.at(root, NODEGROUP, NODEGROUP_NAME).isPresent()
                || (root.get(NODEGROUP_NAME).isPresent()
                        && root.get("scalingConfig").isPresent());
    }

    void read(Value root) {
        if (root.get(GROUPS).isPresent()) {
            page(root);
        } else if (root.get(GROUP_NAME).isPresent()) {
            autoScalingGroup(root);
        } else {
            nodegroup(root.get(NODEGROUP).isPresent() ? root.get(NODEGROUP) : root);
        }
    }

    private void page(Value root) {
        List<Value> entries = root.get(GROUPS).items();
        entries.forEach(this::autoScalingGroup);
        if (entries.isEmpty()) {
            warnings.add(root.get(GROUPS).location(), "lists no groups; was the command run in the cluster's region?");
        }
        if (!root.get("NextToken").textOr("").isEmpty()) {
            warnings.add(
                    root.get("NextToken").location(),
                    "more Auto Scaling groups follow this page; unless those are in the input too, run the command"
                            + " again without --max-items and --no-paginate");
        }
    }

    private void autoScalingGroup(Value entry) {
        // A group has a status only while it is being deleted.
        if (!entry.get("Status").textOr("").isEmpty()) {
            return;
        }
        Draft group = new Draft(FoundGroup.Origin.AUTO_SCALING_GROUP, entry.location());
        group.id = Optional.of(entry.get(GROUP_NAME).text());
        group.minSize = size(entry.get("MinSize"));
        group.maxSize = size(entry.get("MaxSize"));
        group.desiredSize = size(entry.get("DesiredCapacity"));
        group.zones = entry.get("AvailabilityZones").textList();
        group.instanceIds = each(entry.get("Instances"), "InstanceId");
        for (Value tag : entry.get("Tags").items()) {
            AwsTags.add(group, tag.get("Key").text(), tag.get("Value"), warnings);
        }
        identify(group);
        Value policy = entry.get("MixedInstancesPolicy");
        List<String> overrides = each(policy.at("LaunchTemplate", "Overrides"), "InstanceType");
        group.instanceTypes = overrides.isEmpty() ? each(entry.get("Instances"), "InstanceType") : overrides;
        // The account's other groups are in the listing too, and are nothing to warn of.
        boolean holdsNodes = group.cluster.isPresent() || group.tags.containsKey(AwsTags.ENABLED);
        group.spot = policy.get("InstancesDistribution")
                .optional(shares -> Distribution.isSpot(
                        shares.get("OnDemandBaseCapacity"),
                        shares.get("OnDemandPercentageAboveBaseCapacity"),
                        group.maxSize.orElse(Integer.MAX_VALUE),
                        holdsNodes ? warnings : new Warnings()));
        region(entry.get("AutoScalingGroupARN"));
        groups.accept(group.build());
    }

    /** The pool and the cluster, from the tags that EKS, eksctl and kOps put on the groups they make. */
    private static void identify(Draft group) {
        Map<String, String> tags = group.tags;
        group.pool = Stream.of(FoundGroup.Pool.EKSCTL, FoundGroup.Pool.KOPS)
                .filter(tags::containsKey)
                .map(key -> new FoundGroup.Pool(key, tags.getOrDefault(key, "")))
                .findFirst();
        Optional.ofNullable(tags.get("eks:nodegroup-name")).ifPresent(group::managedAs);
        group.autoDiscovered = Optional.of(tags.containsKey(AwsTags.ENABLED));
        group.cluster = Stream.of("eks:cluster-name", EksctlReader.CLUSTER_LABEL, "KubernetesCluster")
                .flatMap(key -> Stream.ofNullable(tags.get(key)))
                .findFirst()
                .or(() -> tags.keySet().stream()
                        .filter(key -> key.startsWith(CLUSTER_TAG))
                        .map(key -> key.substring(CLUSTER_TAG.length()))
                        .findFirst());
    }

    private void nodegroup(Value entry) {
        if (entry.get("status").textOr("").equals("DELETING")) {
            return;
        }
        Draft group = new Draft(FoundGroup.Origin.EKS_NODEGROUP, entry.location());
        group.managedAs(entry.get(NODEGROUP_NAME).text());
        // The field is a list, but EKS makes one Auto Scaling group for a node group.
        group.id = each(entry.at("resources", "autoScalingGroups"), "name").stream()
                .findFirst();
        group.cluster = entry.get("clusterName").optional(Value::text);
        group.minSize = size(entry.at("scalingConfig", "minSize"));
        group.maxSize = size(entry.at("scalingConfig", "maxSize"));
        group.desiredSize = size(entry.at("scalingConfig", "desiredSize"));
        group.instanceTypes = entry.get("instanceTypes").textList();
        group.spot = entry.get("capacityType").optional(type -> type.text().equals("SPOT"));
        entry.get("tags").entries().forEach(tag -> AwsTags.add(group, tag.key(), tag, warnings));
        if (entry.get("amiType").textOr("").startsWith("WINDOWS")) {
            group.labels.put(Labels.OS, "windows");
        }
        group.labels.putAll(entry.get("labels").textMap());
        for (Value taint : entry.get("taints").items()) {
            Taint.Effect effect = Taint.Effect.valueOf(taint.get("effect").oneOf(EFFECTS));
            group.taints.add(
                    new Taint(taint.get("key").text(), taint.get("value").textOr(""), effect));
        }
        region(entry.get("nodegroupArn"));
        groups.accept(group.build());
    }

    /** An ARN starts {@code arn:partition:service:region:}. */
    private void region(Value arn) {
        String[] parts = arn.textOr("").split(":", 5);
        if (parts.length == 5 && !parts[3].isEmpty()) {
            regions.accept(parts[3]);
        }
    }

    private static Optional<Integer> size(Value value) {
        return value.optional(size -> size.intValue(0));
    }

    /** The different values of one field across a list. */
    private static List<String> each(Value list, String field) {
        return list.items().stream()
                .flatMap(item -> item.get(field).optional(Value::text).stream())
                .distinct()
                .toList();
    }
}
