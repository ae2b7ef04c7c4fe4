package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.HashMap;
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
    static final String OWNER_TAG = "kubernetes.io/cluster/";

    private final Warnings warnings;
    private final FormatFields fields;
    private final Consumer<FoundGroup> groups;
    private final ClusterFacts facts;

    AwsReader(Warnings warnings, Consumer<FoundGroup> groups, ClusterFacts facts) {
        this.warnings = warnings;
        fields = new FormatFields("aws-fields.txt", warnings);
        this.groups = groups;
        this.facts = facts;
    }

    static boolean recognises(Value root) {
        return root.get(GROUPS).isPresent()
                || root.get(GROUP_NAME).isPresent()
                || root.find(NODEGROUP, NODEGROUP_NAME).isPresent()
                || (root.get(NODEGROUP_NAME).isPresent()
                        && root.get("scalingConfig").isPresent());
    }

    void read(Value root) {
        facts.cloud = Optional.of("aws");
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
            warnings.add(
                    InferenceWarning.GROUP_LISTING_INCOMPLETE,
                    root.get(GROUPS).location(),
                    "lists no groups; was the command run in the cluster's region?");
        }
        if (!root.get("NextToken").textOr("").isEmpty()) {
            warnings.add(
                    InferenceWarning.GROUP_LISTING_INCOMPLETE,
                    root.get("NextToken").location(),
                    "more Auto Scaling groups follow this page; unless those are in the input too, run the command"
                            + " again without --max-items and --no-paginate");
        }
    }

    private void autoScalingGroup(Value source) {
        // A group has a status only while it is being deleted.
        if (!source.get("Status").textOr("").isEmpty()) {
            return;
        }
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.AUTO_SCALING_GROUP, source.location());
        group.id = Optional.of(source.get(GROUP_NAME).text());
        group.minSize = size(source.get("MinSize"));
        group.maxSize = size(source.get("MaxSize"));
        group.desiredSize = size(source.get("DesiredCapacity"));
        group.zones = source.get("AvailabilityZones").textList();
        group.template = Optional.of(NodeTemplate.NOTHING);
        Value policy = source.get("MixedInstancesPolicy");
        allNodes(group, source, policy.at("LaunchTemplate", "Overrides"));
        for (Value tag : source.get("Tags").items()) {
            GroupTags.AWS.add(
                    group,
                    tag.get("Key").text(),
                    tag.get("Value").textOr(""),
                    tag.get("Value").location(),
                    warnings);
        }
        identify(group);
        // The account's other groups are in the listing too, and are nothing to warn of.
        if (group.cluster.isPresent() || group.tags.containsKey(GroupTags.ENABLED)) {
            fields.check(source, "AutoScalingGroup");
        }
        if (group.tags.containsKey(FoundGroup.Pool.KOPS)) {
            facts.platform = Optional.of(Platform.KOPS);
        }
        Value shares = policy.get("InstancesDistribution");
        if (shares.isPresent()) {
            InstancesDistribution.read(
                    group, shares.get("OnDemandBaseCapacity"), shares.get("OnDemandPercentageAboveBaseCapacity"));
        }
        Optional.ofNullable(group.tags.get(EksManagedGroup.NAME_TAG))
                .ifPresent(name -> EksManagedGroup.describe(group, name, NodeTemplate.NOTHING));
        region(source.get("AutoScalingGroupARN"));
        groups.accept(group.build());
    }

    private static void allNodes(FoundGroupBuilder group, Value source, Value overrides) {
        List<String> types = each(overrides, "InstanceType");
        Map<String, Integer> weights = new HashMap<>();
        for (Value override : overrides.items()) {
            override.get("WeightedCapacity")
                    .optional(Peek::count)
                    .ifPresent(
                            weight -> weights.put(override.get("InstanceType").textOr(""), weight));
        }
        group.instanceTypes = types.isEmpty() ? each(source.get("Instances"), "InstanceType") : types;
        if (types.isEmpty()) {
            group.requirements =
                    overrides.get(0).get("InstanceRequirements").optional(InstanceRequirements::ofAutoScalingGroup);
            group.requirements.ifPresent(stated -> group.addToTemplate(NodeTemplate.of(stated.minimums())));
        }
        int defaultWeight = switch (source.get("DesiredCapacityType").textOr("units")) {
            case "vcpu" ->
                group.requirements.map(stated -> (int) stated.cpu().min()).orElse(1);
            case "memory-mib" ->
                group.requirements.map(stated -> (int) stated.memoryMib().min()).orElse(1);
            default -> weights.getOrDefault(types.isEmpty() ? "" : types.get(0), 1);
        };
        group.instances = source.get("Instances").items().stream()
                .filter(instance -> instance.get("InstanceId").isPresent())
                .map(instance -> instance(
                        instance,
                        weights.getOrDefault(instance.get("InstanceType").textOr(""), defaultWeight)))
                .toList();
        if (defaultWeight > 1
                || weights.values().stream().anyMatch(weight -> weight > 1)
                || group.instances.stream().anyMatch(instance -> instance.weight() > 1)) {
            group.weight = Optional.of(Math.max(1, defaultWeight));
        }
    }

    private static FoundGroup.Instance instance(Value instance, int weightOfType) {
        return new FoundGroup.Instance(
                instance.get("InstanceId").text(),
                instance.get("InstanceType").optional(Value::text),
                Math.max(
                        1,
                        instance.get("WeightedCapacity").optional(Peek::count).orElse(weightOfType)),
                !instance.get("LifecycleState").textOr("").matches("Terminat.*|Detach.*|.*Standby|Warmed.*"));
    }

    /** The pool and the cluster, from the tags that EKS, eksctl and kOps put on the groups they make. */
    private static void identify(FoundGroupBuilder group) {
        Map<String, String> tags = group.tags;
        group.pool = Stream.of(FoundGroup.Pool.EKSCTL, FoundGroup.Pool.KOPS)
                .filter(tags::containsKey)
                .map(key -> new FoundGroup.Pool(key, tags.getOrDefault(key, "")))
                .findFirst();

        group.autoDiscovered = Optional.of(tags.containsKey(GroupTags.ENABLED));
        group.cluster = Stream.of(EksManagedGroup.CLUSTER_TAG, EksctlReader.CLUSTER_LABEL, "KubernetesCluster")
                .flatMap(key -> Stream.ofNullable(tags.get(key)))
                .findFirst()
                .or(() -> tags.keySet().stream()
                        .filter(key -> key.startsWith(OWNER_TAG))
                        .map(key -> key.substring(OWNER_TAG.length()))
                        .findFirst());
    }

    private void nodegroup(Value source) {
        if (source.get("status").textOr("").equals("DELETING")) {
            return;
        }
        fields.check(source, "Nodegroup");
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.EKS_NODEGROUP, source.location());

        // The field is a list, but EKS makes one Auto Scaling group for a node group.
        group.id = each(source.at("resources", "autoScalingGroups"), "name").stream()
                .findFirst();
        group.cluster = source.get("clusterName").optional(Value::text);
        group.minSize = size(source.at("scalingConfig", "minSize"));
        group.maxSize = size(source.at("scalingConfig", "maxSize"));
        group.desiredSize = size(source.at("scalingConfig", "desiredSize"));
        group.instanceTypes = source.get("instanceTypes").textList();
        group.spot = source.get("capacityType").optional(type -> type.text().equals("SPOT"));
        group.diskGib = size(source.get("diskSize")).filter(size -> size > 0).map(Integer::longValue);
        group.nodeImage = source.get("amiType").optional(Value::text);
        if (group.nodeImage.orElse("").startsWith("WINDOWS")) {
            group.labels.put(Labels.OS, "windows");
        }
        Map<String, String> templateFields = source.get("labels").textMap();
        group.labels.putAll(templateFields);
        List<Taint> templateTaints = new ArrayList<>();
        for (Value taint : source.get("taints").items()) {
            group.taints.add(TaintText.ofApi(taint));
            // The autoscaler drops a taint for which EKS gives no value.
            if (taint.get("value").isPresent()) {
                templateTaints.add(TaintText.ofApi(taint));
            }
        }
        // These make the templates of otherwise like groups differ, which balancing minds.
        Map.of("diskSize", "diskSize", "amiType", "amiType", "version", "k8sVersion")
                .forEach((field, label) -> source.get(field)
                        .optional(Value::text)
                        .ifPresent(text -> templateFields.putIfAbsent(label, text)));
        EksManagedGroup.describe(
                group, source.get(NODEGROUP_NAME).text(), NodeTemplate.of(templateFields, templateTaints));
        EksManagedGroup.addOwnTags(group, source.get("tags"), warnings);
        region(source.get("nodegroupArn"));
        groups.accept(group.build());
    }

    /** An ARN starts {@code arn:partition:service:region:}. */
    private void region(Value arn) {
        String[] parts = arn.textOr("").split(":", 5);
        if (parts.length == 5) {
            facts.setRegion(parts[3]);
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
