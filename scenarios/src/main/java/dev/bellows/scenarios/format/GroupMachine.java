package dev.bellows.scenarios.format;

import dev.bellows.pricing.allocatable.KubeletConfig;
import dev.bellows.pricing.allocatable.ManagedNodes;
import dev.bellows.pricing.allocatable.NodeSettings;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.CloudProvider;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.ProviderTemplate;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A group's new node: what its entry states, over a copy of one of its dumped nodes, or else its machine type. */
final class GroupMachine {
    private static final NodeSpec BLANK = new NodeSpec(Map.of(), List.of(), Resources.NONE, Resources.NONE, false);
    private final Value entry;
    private final List<Node> dumped;
    private final Warnings warnings;
    private final CatalogChoice catalogs;
    private final Platform platform;
    private final boolean clusterDelegatesPrefixes;
    private final List<String> types;
    private final NodeSpec sample;
    private final boolean isCopy;

    GroupMachine(
            Value entry,
            List<Node> dumped,
            CatalogChoice catalogs,
            Platform platform,
            boolean clusterDelegatesPrefixes,
            Warnings warnings) {
        this.clusterDelegatesPrefixes = clusterDelegatesPrefixes;
        this.platform = platform;
        this.entry = entry;
        this.dumped = dumped;
        this.catalogs = catalogs;
        this.warnings = warnings;
        types = GroupLabels.instanceTypes(entry);
        NodeSpec copied = dumped.isEmpty() ? BLANK : withGpus(dumped.get(0).spec());
        // The dumped nodes of a group with several types may be of any of them.
        boolean copyHolds = !dumped.isEmpty()
                && types.stream()
                        .anyMatch(type ->
                                type.equalsIgnoreCase(copied.labels().getOrDefault(Labels.INSTANCE_TYPE, type)));
        isCopy = copyHolds || (types.isEmpty() && !dumped.isEmpty());
        sample = types.isEmpty() || copyHolds
                ? copied
                : catalogs.shape(types.get(0)).map(type -> ofType(type, copied)).orElse(copied);
    }

    /** A node whose driver is not running yet does not show the GPUs that it is about to have. */
    private NodeSpec withGpus(NodeSpec node) {
        if (!node.awaitsGpu()) {
            return node;
        }
        long gpus = Math.max(
                1,
                catalogs.shape(node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""))
                        .map(type -> type.gpus().orElse(0))
                        .orElse(0));
        return node.toBuilder()
                .capacity(node.capacity().with(Resources.NVIDIA_GPU, gpus))
                .allocatable(node.allocatable().with(Resources.NVIDIA_GPU, gpus))
                .build();
    }

    /** The node that the cloud makes of a machine type, with what else a dumped node of another type has. */
    private NodeSpec ofType(MachineType type, NodeSpec copied) {
        Resources stated = GroupFields.resources(entry.get("capacity"), warnings);
        NodeSpec made = ManagedNodes.of(platform.nodes(), catalogs.cloud(), type, settings(copied));
        Map<String, String> labels = new TreeMap<>(copied.labels());
        labels.keySet().removeAll(Labels.ACCELERATORS);
        GroupLabels.relabel(labels, Labels.INSTANCE_TYPE, type.name());
        labels.putAll(made.labels());

        // The copied node's taints stay, but for those that the platform gave it for its own machine.
        List<Taint> taints = new ArrayList<>(copied.taints());
        taints.removeAll(platform.nodes().taints(copied));
        NodeSpec.Builder node = made.toBuilder().labels(labels).taints(taints);
        if (stated.has(Resources.CPU) && stated.has(Resources.MEMORY)) {
            // A machine that is described by hand has no disk or reserve but those that it states.
            Map<String, Long> devices = new TreeMap<>(made.capacity().asMap());
            if (!entry.get("diskSize").isPresent()) {
                devices.remove(Resources.EPHEMERAL_STORAGE);
            }
            node.capacity(Resources.of(devices)).allocatable(Resources.NONE);
        }
        return node.build();
    }

    private NodeSettings settings(NodeSpec copied) {
        Map<String, String> labels = new TreeMap<>(copied.labels());
        labels.putAll(NodeLabels.stable(entry.get("nodeSelector").textMap()));
        labels.putAll(NodeLabels.stable(entry.get("labels").textMap()));
        Resources slots = GroupFields.resources(entry.get("allocatable"), warnings)
                .overriddenBy(GroupFields.resources(entry.get("capacity"), warnings));
        KubeletConfig kubelet = GroupFields.kubelet(entry.get("kubelet"), warnings);
        String image = entry.get("nodeImage").textOr("");
        boolean windows = "windows".equals(labels.get(Labels.OS))
                || image.toLowerCase(Locale.ROOT).startsWith("windows");
        return new NodeSettings(
                entry.get("spot").booleanOr(copied.spot() || NodeLabels.saySpot(labels)),
                entry.get("managed").booleanOr(true),
                windows,
                image,
                entry.get("prefixDelegation").booleanOr(clusterDelegatesPrefixes && !windows),
                GroupFields.diskSize(entry.get("diskSize")),
                slots.has(Resources.PODS) ? kubelet.withMaxPods(slots.get(Resources.PODS)) : kubelet);
    }

    /** What the cloud provider builds of the group, if the entry says that the autoscaler knows no more than that. */
    Optional<ProviderTemplate> providerTemplate(NodeGroup group) {
        if (entry.get("hasHadNode").booleanOr(!entry.get("template").isPresent())) {
            return Optional.empty();
        }
        NodeSpec real = group.template();
        Resources machine =
                Resources.of(real.capacity().cpuMillis(), real.capacity().memoryBytes());
        Resources nominal = types.stream()
                .findFirst()
                .flatMap(catalogs::shape)
                .map(ManagedNodes::nominal)
                .orElse(machine);
        if (types.isEmpty() && real.capacity().has(Resources.NVIDIA_GPU)) {
            nominal = nominal.with(Resources.NVIDIA_GPU, real.capacity().get(Resources.NVIDIA_GPU));
        }
        NodeSettings settings = settings(sample);
        long disk =
                settings.diskBytes().orElse(platform.nodes().diskBytes(settings).orElse(0));
        CloudProvider provider = platform.provider()
                .or(() -> catalogs.cloud().map(CloudProvider::of))
                .orElse(CloudProvider.AWS);
        return Optional.of(provider.template(
                platform,
                real,
                disk > 0 ? nominal.with(Resources.EPHEMERAL_STORAGE, disk) : nominal,
                GroupFields.templateHints(entry.get("template"), warnings)));
    }

    /** The stated zones, else those of the dumped nodes, with the copied node's first. */
    List<String> zones() {
        return GroupLabels.zones(entry, sample, dumped);
    }

    NodeSpec spec() {
        Resources statedCapacity = GroupFields.resources(entry.get("capacity"), warnings);
        Resources statedAllocatable = GroupFields.resources(entry.get("allocatable"), warnings);
        Resources capacity = sample.capacity().overriddenBy(statedCapacity);
        Value maxPods = entry.at("kubelet", "maxPods");
        if (maxPods.isPresent() && !isCopy && !statedCapacity.has(Resources.PODS)) {
            capacity = capacity.with(Resources.PODS, maxPods.intValue());
        }
        for (String resource : List.of(Resources.CPU, Resources.MEMORY)) {
            if (capacity.get(resource) == 0) {
                throw missing(entry.at("capacity", resource));
            }
        }
        statedAllocatable.asMap().forEach((resource, amount) -> {
            if (statedCapacity.has(resource) && amount > statedCapacity.get(resource)) {
                throw entry.at("allocatable", resource)
                        .error("is more than the capacity of "
                                + entry.at("capacity", resource).text());
            }
        });
        Map<String, String> labels = new GroupLabels(entry, catalogs, warnings).over(sample, zones(), isCopy);
        NodeSpec node = NodeSpec.builder(capacity.max(statedAllocatable))
                .allocatable(afterReserve(capacity).overriddenBy(statedAllocatable))
                .labels(labels)
                .taints(entry.get("taints").optional(GroupFields::taints).orElse(sample.taints()))
                .spot(entry.get("spot").booleanOr(sample.spot() || NodeLabels.saySpot(labels)))
                .build();
        // A copy of a real node has all its taints already, and an empty list asks for none.
        boolean complete =
                isCopy || (entry.get("taints").isPresent() && node.taints().isEmpty());
        return complete ? node : platform.tainted(node);
    }

    /** A machine of another size keeps back as much for the system as the copied node does. */
    private Resources afterReserve(Resources capacity) {
        Map<String, Long> left = new TreeMap<>(capacity.asMap());
        left.replaceAll((resource, amount) -> Math.max(
                0,
                amount - (sample.capacity().get(resource) - sample.allocatable().get(resource))));
        return Resources.of(left);
    }

    private InputException missing(Value amount) {
        if (amount.isPresent()) {
            return amount.expected("more than 0");
        }
        if (!types.isEmpty() && dumped.isEmpty()) {
            Value field = entry.get(entry.get("instanceTypes").isPresent() ? "instanceTypes" : "instanceType");
            return field.error(catalogs.unknown(types.get(0))
                    + "; correct the name, or state a capacity like {cpu: 4, memory: 16Gi}");
        }
        return amount.error("is required"
                + (entry.get("nodeSelector").isPresent()
                        ? ", as the group's nodeSelector matches no Node in the input that gives it"
                        : "")
                + "; write capacity like {cpu: 4, memory: 16Gi}, or name an instanceType");
    }
}
