package dev.bellows.scenarios.inference;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.inference.sources.FoundGroup.Origin;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.scenarios.inference.sources.NodeTemplate;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes the groups that have no node in the input to copy. */
final class EmptyGroups {
    private static final Pattern RESOURCE = Pattern.compile("cpu|memory|pods|ephemeral-storage|hugepages-.+|.+/.+");

    private final Platform platform;
    private final EmptyPoolMachines poolMachines;
    private final CloudLocation cloudLocation;
    private final List<String> clusterZones;
    private final boolean inputHasNodes;
    private final GroupSources sources;
    private final boolean ownCatalog;
    private final List<String> withoutType = new ArrayList<>();
    private final List<String> withoutCapacity = new ArrayList<>();
    private final List<String> notInCatalog = new ArrayList<>();
    private final List<String> withoutZones = new ArrayList<>();
    private final List<String> withoutLabels = new ArrayList<>();
    private final Set<String> withoutRegion = new LinkedHashSet<>();
    private final List<String> withAssumedType = new ArrayList<>();

    /** With {@code ownCatalog}, the Scenario's reader is left to say whether an instance type exists. */
    EmptyGroups(
            Platform platform,
            CloudLocation cloudLocation,
            List<NodeObject> allNodes,
            GroupSources sources,
            boolean ownCatalog) {
        this.platform = platform;
        poolMachines = new EmptyPoolMachines(allNodes, cloudLocation.region(), sources.hetznerConfigIsUnread());
        this.sources = sources;
        this.cloudLocation = cloudLocation;
        this.ownCatalog = ownCatalog;
        inputHasNodes = !allNodes.isEmpty();
        clusterZones = allNodes.stream()
                .flatMap(node -> Stream.ofNullable(node.labels().get(Labels.ZONE)))
                .filter(zone -> !zone.isBlank())
                .distinct()
                .toList();
    }

    /** The group that {@code --node-group} adds. */
    NodeGroupDraft ofType(String type) {
        NodeGroupDraft groupDraft = new NodeGroupDraft(type);
        groupDraft.comments.add("Added by --node-group.");
        groupDraft.instanceTypes = List.of(type);
        groupDraft.zones = clusterZones;

        return groupDraft;
    }

    /** Absent where nothing says what machine the group has. */
    Optional<NodeGroupDraft> groupDraft(InferredGroup group, List<InferredGroup> all) {
        if (EmptyPoolMachines.covers(group.description())) {
            return ofPool(group);
        }
        List<String> types = types(group);
        Optional<DumpedNode> sibling = sibling(group, all)
                .filter(node -> types.isEmpty() || node.object().isFitTemplate());
        if (sibling.isPresent()) {
            return Optional.of(copyOfNode(sibling.get(), group));
        }
        if (types.isEmpty()) {
            withoutType.add(group.shortName());
        } else if (isListed(types.get(0))) {
            return Optional.of(
                    fromDescription(group, types.stream().filter(this::isListed).toList()));
        } else {
            notInCatalog.add(group.shortName() + " (" + types.get(0) + ")");
        }
        return Optional.empty();
    }

    private Optional<NodeGroupDraft> ofPool(InferredGroup group) {
        NodeGroupDraft groupDraft = new NodeGroupDraft(group.shortName());
        describe(groupDraft, group);
        if (poolMachines.complete(groupDraft, group.description(), this::isListed)) {
            return Optional.of(groupDraft);
        }
        if (group.description().isFrom(Origin.MACHINES)) {
            withoutCapacity.add(groupDraft.name);
        } else {
            notInCatalog.add(groupDraft.name + " (" + groupDraft.instanceTypes.get(0) + ")");
        }
        return Optional.empty();
    }

    /** Where the group's instances stand in for a dump, their type leads, as the autoscaler copies a running node. */
    private List<String> types(InferredGroup group) {
        GroupDescription description = group.description();
        Optional<String> running = description
                .lightestInstance()
                .filter(instance -> !inputHasNodes)
                .flatMap(FoundGroup.Instance::type);
        List<String> types = Stream.concat(running.stream(), description.firstList(FoundGroup::instanceTypes).stream())
                .distinct()
                .toList();
        if (!types.isEmpty()) {
            return types;
        }
        Optional<String> mostLikelyType = description
                .first(FoundGroup::requirements)
                .flatMap(wanted -> wanted.mostLikelyType(cloudLocation.typesOn(Cloud.AWS)));
        mostLikelyType.ifPresent(type -> withAssumedType.add(group.shortName() + " (" + type + ")"));
        return mostLikelyType.stream().toList();
    }

    /** What is known of a group that has no {@link #groupDraft}, for the user to complete. */
    static NodeGroupDraft outline(InferredGroup group) {
        NodeGroupDraft groupDraft = new NodeGroupDraft(group.shortName());
        List<String> types = group.description().firstList(FoundGroup::instanceTypes);
        groupDraft.instanceTypes = types.isEmpty() ? List.of("TYPE") : types;
        groupDraft.zones = group.zones();
        describe(groupDraft, group);
        return groupDraft;
    }

    void report(Consumer<Diagnostic> notes) {
        poolMachines.report(notes);
        NameLists.note(
                notes,
                InferenceWarning.GROUP_LEFT_OUT,
                withoutCapacity,
                "left out, as neither a node nor an annotation gives their capacity; add their machine templates to the input, or the annotations capacity.cluster-autoscaler.kubernetes.io/cpu and memory to ");
        if (!withoutType.isEmpty()) {
            String files = platform.provider().isPresent()
                    ? platform.limitsCommand()
                    : switch (cloudLocation.cloud().orElse(CloudLocation.AWS)) {
                        case CloudLocation.GCP -> "gcloud container node-pools list --format json";
                        case CloudLocation.AZURE -> "az aks nodepool list";
                        default -> "aws autoscaling describe-auto-scaling-groups or aws eks describe-nodegroup";
                    };
            notes.accept(InferenceWarning.GROUP_LEFT_OUT.of(
                    "left out, as no node of theirs is recognised and nothing gives their machine type: "
                            + NameLists.abbreviate(withoutType) + "; add the output of " + files
                            + ", or give each as --node-group TYPE or in the scenario that bellows init writes"));
        }
        if (!notInCatalog.isEmpty()) {
            notes.accept(
                    InferenceWarning.GROUP_LEFT_OUT.of("left out, as no built-in catalogue has their instance type: "
                            + NameLists.abbreviate(notInCatalog) + "; set pricing.catalog to one that has it"
                            + (platform == Platform.HETZNER || platform == Platform.DIGITALOCEAN
                                    ? ", as written by bellows pricing import " + platform.id()
                                    : "")));
        }
        if (!withoutZones.isEmpty()) {
            notes.accept(InferenceWarning.GROUP_ZONES_ASSUMED.of("the input gives no zones for "
                    + NameLists.abbreviate(withoutZones) + "; assumed are " + NameLists.abbreviate(assumedZones())));
        }
        NameLists.note(
                notes,
                InferenceWarning.AKS_REGION_ASSUMED,
                withoutRegion,
                "a list of node pools has no region; add the output of az aks show, or set pricing.region. Taken to be in "
                        + CloudLocation.DEFAULT_AZURE_REGION + " are ");
        NameLists.note(
                notes,
                InferenceWarning.MANAGED_GROUP_LABELS_UNKNOWN,
                withoutLabels,
                "a managed group's labels and taints are not in its Auto Scaling group; add the output of aws eks describe-nodegroup for ");
        NameLists.note(
                notes,
                InferenceWarning.INSTANCE_TYPE_ASSUMED,
                withAssumedType,
                "AWS chooses among the instance types that meet a group's requirements; assumed are ");
    }

    /** What the cloud provider is told of the group, in a form that a Scenario takes. */
    static Optional<NodeTemplate> template(InferredGroup group) {
        return group.description()
                .template()
                .map(templateFields -> new NodeTemplate(
                        withoutWellKnownLabels(templateFields.labels()),
                        templateFields.taints(),
                        requestable(templateFields.resources())));
    }

    /** What the group's files say that its nodes have beyond their machine type. */
    static Resources taggedResources(InferredGroup group) {
        return requestable(group.description().resources());
    }

    /** Without the resources that no pod could request. */
    private static Resources requestable(Resources resources) {
        Map<String, Long> amounts = new TreeMap<>(resources.asMap());
        amounts.keySet().removeIf(name -> !RESOURCE.matcher(name).matches());
        return Resources.of(amounts);
    }

    private boolean isListed(String type) {
        return ownCatalog || CloudLocation.cloudOfType(type).isPresent();
    }

    private NodeGroupDraft fromDescription(InferredGroup group, List<String> types) {
        GroupDescription description = group.description();
        NodeGroupDraft groupDraft = new NodeGroupDraft(group.shortName());
        groupDraft.instanceTypes = types;
        Map<String, String> labels = description.labels();
        groupDraft.zones = group.zones().isEmpty()
                ? Stream.ofNullable(labels.get(Labels.ZONE)).toList()
                : group.zones();
        if (groupDraft.zones.isEmpty() && !assumedZones().isEmpty()) {
            groupDraft.zones = assumedZones();
            groupDraft.comments.add("Its zones are assumed.");
            withoutZones.add(groupDraft.name);
        }
        describe(groupDraft, group);
        if (description.isFrom(Origin.AKS_POOL) && cloudLocation.region().isEmpty()) {
            withoutRegion.add(groupDraft.name);
        }
        if (description.isFrom(Origin.AUTO_SCALING_GROUP)
                && !groupDraft.selfManaged
                && !description.isFrom(Origin.EKS_NODEGROUP)
                && !description.isFrom(Origin.EKSCTL)) {
            withoutLabels.add(groupDraft.name);
        }
        // Only a managed group's nodes work their pod slots out from the add-on's settings; Windows is given its by
        // EKS.
        boolean windows = "windows".equals(labels.get(Labels.OS));
        groupDraft.prefixDelegation = windows && sources.delegatesPrefixes(true);
        return groupDraft;
    }

    private static void describe(NodeGroupDraft groupDraft, InferredGroup group) {
        GroupDescription description = group.description();
        groupDraft.labels = withoutWellKnownLabels(description.labels());
        groupDraft.taints = description.taints();
        groupDraft.spot = description.first(FoundGroup::spot).orElse(false);
        groupDraft.selfManaged = description.isSelfManaged();
        groupDraft.diskGib = description.first(FoundGroup::diskGib);
        groupDraft.nodeImage = description.first(FoundGroup::nodeImage).filter(image -> !image.isBlank());
        groupDraft.kubelet = description.kubelet();
        groupDraft.template = template(group);
        // A tag's disk size is only needed where nothing gives the disk itself.
        Map<String, Long> tagged = new TreeMap<>(taggedResources(group).asMap());
        tagged.keySet().removeIf(name -> name.equals(Resources.EPHEMERAL_STORAGE) && groupDraft.diskGib.isPresent());
        if (description.first(FoundGroup::maxPods).isPresent()) {
            tagged.remove(Resources.PODS);
        }
        groupDraft.capacity = Resources.of(tagged);
    }

    /** The cluster's, else three, as eksctl picks. */
    private List<String> assumedZones() {
        return !clusterZones.isEmpty()
                ? clusterZones
                : cloudLocation.region().stream()
                        .flatMap(region -> Stream.of(region + "a", region + "b", region + "c"))
                        .toList();
    }

    /** A node of the same GKE pool in another zone. GKE shortens names, so the pool must be the only one that fits. */
    private static Optional<DumpedNode> sibling(InferredGroup group, List<InferredGroup> all) {
        Optional<String> stem = group.instanceGroup().map(InstanceGroup::stem);
        List<DumpedNode> templateNodes = all.stream()
                .filter(other -> stem.isPresent()
                        && other.instanceGroup().map(InstanceGroup::stem).equals(stem)
                        && (group.pool().isEmpty() || group.pool().equals(other.pool()))
                        && !other.zones().equals(group.zones()))
                .flatMap(other -> other.templateNode().stream())
                .toList();
        return templateNodes.stream().map(DumpedNode::pool).distinct().count() == 1
                ? Optional.of(templateNodes.get(0))
                : Optional.empty();
    }

    private static NodeGroupDraft copyOfNode(DumpedNode node, InferredGroup group) {
        NodeGroupDraft groupDraft =
                new NodeGroupDraft(node.pool().map(NodePoolLabel::name).orElse(group.shortName()));
        groupDraft.comments.add("Empty. Described after " + node.name() + ", which its pool has in another zone.");
        groupDraft.instanceTypes = node.label(Labels.INSTANCE_TYPE).stream().toList();
        groupDraft.zones = group.zones();
        Map<String, String> labels =
                PerNodeLabels.without(node.object(), node.spec().labels());
        labels.replaceAll((key, value) -> key.endsWith("/zone") ? groupDraft.zones.get(0) : value);
        groupDraft.labels = withoutWellKnownLabels(labels);
        groupDraft.taints = node.permanentTaints();
        groupDraft.spot = node.spec().spot();
        groupDraft.capacity = node.spec().capacity();
        groupDraft.allocatable = node.spec().allocatable();
        return groupDraft;
    }

    /** Without the labels that a group states by keys of their own, or cannot state. */
    private static Map<String, String> withoutWellKnownLabels(Map<String, String> labels) {
        Map<String, String> rest = new TreeMap<>(labels);
        rest.keySet().removeAll(List.of(Labels.ZONE, Labels.INSTANCE_TYPE, Labels.HOSTNAME));
        return rest;
    }
}
