package dev.bellows.scenarios.format.platform;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.ProviderTemplate;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the autoscaler's {@code cloud-provider} adds to its rules, whichever platform runs on that cloud. */
public enum CloudProvider {
    AWS(
            "topology.ebs.csi.aws.com/zone",
            "k8s.io/cluster-autoscaler/node-template/label/",
            "k8s.io/cluster-autoscaler/node-template/resources/"),
    AZURE(
            "topology.disk.csi.azure.com/zone",
            "k8s.io_cluster-autoscaler_node-template_label_",
            "k8s.io_cluster-autoscaler_node-template_resources_"),
    GCE("topology.gke.io/zone", "", ""),
    HETZNER("", "", ""),
    DIGITALOCEAN("", "", ""),
    CLUSTER_API("", "", ""),
    RANCHER("", "", "");

    private static final List<String> HETZNER_LABELS = List.of(
            Labels.ARCH,
            Labels.INSTANCE_TYPE,
            Labels.REGION,
            "csi.hetzner.cloud/location",
            "instance.hetzner.cloud/provided-by",
            "hcloud/node-group");
    private static final String ANNOTATE = "annotate the group with capacity.cluster-autoscaler.kubernetes.io/";

    private static final List<String> GENERIC_LABELS =
            List.of(Labels.ARCH, Labels.INSTANCE_TYPE, Labels.REGION, Labels.ZONE);

    /** What a group's tags, or the cloud's API, tell the provider of its nodes. */
    public record TemplateHints(Map<String, String> labels, List<Taint> taints, Resources resources) {}

    private final String diskZoneLabel;
    private final String labelTag;
    private final String resourceTag;

    CloudProvider(String diskZoneLabel, String labelTag, String resourceTag) {
        this.diskZoneLabel = diskZoneLabel;
        this.labelTag = labelTag;
        this.resourceTag = resourceTag;
    }

    public static CloudProvider of(Cloud cloud) {
        return switch (cloud) {
            case AWS -> AWS;
            case AZURE -> AZURE;
            case GCP -> GCE;
        };
    }

    /** By the flag's value. */
    public static Optional<CloudProvider> named(String flag) {
        return flag.equals("gce") ? Optional.of(GCE) : Cloud.named(flag).map(CloudProvider::of);
    }

    /** The label by which the cloud's disk driver ties a volume to a zone; empty where it has none of its own. */
    public String diskZoneLabel() {
        return diskZoneLabel;
    }

    /** The labels that it overlooks when it asks whether two groups are alike. */
    List<String> overlookedInBalancing() {
        return switch (this) {
            case AWS ->
                List.of(
                        diskZoneLabel,
                        "eks.amazonaws.com/nodegroup",
                        "alpha.eksctl.io/nodegroup-name",
                        "alpha.eksctl.io/instance-id",
                        "k8s.amazonaws.com/eniConfig",
                        "lifecycle",
                        Labels.AWS_ZONE_ID);
            case AZURE ->
                List.of(
                        diskZoneLabel,
                        "kubernetes.azure.com/agentpool",
                        "agentpool",
                        "aksEngineVersion",
                        "creationSource",
                        "kubernetes.azure.com/consolidated-additional-properties",
                        "kubernetes.azure.com/node-image-version",
                        "poolName",
                        "resourceNameSuffix");
            case GCE -> List.of(diskZoneLabel);
            case HETZNER, DIGITALOCEAN, CLUSTER_API, RANCHER -> List.of();
        };
    }

    /**
     * The node that it builds for an empty group. On GCE it reads the kubelet's settings from the instance template,
     * and so knows the real node. Elsewhere it takes the machine's nominal size, with nothing reserved and 110 pods.
     *
     * @param real the node that would arrive
     * @param nominal its cores, memory and GPUs as they are sold, and its disk as it is ordered
     */
    public ProviderTemplate template(Platform platform, NodeSpec real, Resources nominal, TemplateHints templateHints) {
        if (labelTag.isEmpty() && this != GCE) {
            return untagged(real, nominal, templateHints);
        }
        // AKS hands its autoscaler the pool's labels and taints, which therefore need no tags.
        boolean knowsPool = this == GCE || platform == Platform.AKS;
        Map<String, String> labels = new TreeMap<>(real.labels());
        labels.keySet()
                .removeIf(key -> !knowsPool
                        && !GENERIC_LABELS.contains(key)
                        && !key.equals(diskZoneLabel)
                        && !(this == AZURE && key.equals(Labels.OS)));
        labels.putAll(templateHints.labels());
        Map<String, Long> machine = new TreeMap<>(
                nominal.with(Resources.PODS, NodeSpec.DEFAULT_POD_SLOTS).asMap());
        if (this == AWS) {
            machine.remove(Resources.EPHEMERAL_STORAGE);
        }
        NodeSpec node = NodeSpec.builder(
                        (this == GCE ? real.capacity() : Resources.of(machine)).overriddenBy(templateHints.resources()))
                .allocatable(this == GCE ? real.allocatable().overriddenBy(templateHints.resources()) : Resources.NONE)
                .labels(labels)
                .taints(Stream.concat(
                                knowsPool ? real.taints().stream() : Stream.empty(), templateHints.taints().stream())
                        .distinct()
                        .toList())
                .spot(real.spot())
                .build();
        return new ProviderTemplate(node, labelTag, resourceTag);
    }

    /** DigitalOcean's API describes the real node. Hetzner's gives the type's size, and the rest know only what they are told. */
    private ProviderTemplate untagged(NodeSpec real, Resources nominal, TemplateHints hints) {
        Map<String, String> labels = new TreeMap<>(real.labels());
        if (this != DIGITALOCEAN) {
            labels.keySet().retainAll(this == HETZNER ? HETZNER_LABELS : List.of());
        }
        labels.putAll(hints.labels());
        Resources machine = switch (this) {
            case DIGITALOCEAN -> real.allocatable();
            case HETZNER -> real.capacity().overriddenBy(nominal).with(Resources.PODS, NodeSpec.DEFAULT_POD_SLOTS);
            default ->
                Resources.of(nominal.cpuMillis(), nominal.memoryBytes())
                        .with(Resources.PODS, NodeSpec.DEFAULT_POD_SLOTS);
        };
        NodeSpec node = NodeSpec.builder(
                        (this == DIGITALOCEAN ? real.capacity() : machine).overriddenBy(hints.resources()))
                .allocatable(machine.overriddenBy(hints.resources()))
                .labels(labels)
                .taints(Stream.concat(
                                this == DIGITALOCEAN ? real.taints().stream() : Stream.empty(), hints.taints().stream())
                        .distinct()
                        .toList())
                .spot(real.spot())
                .build();
        return new ProviderTemplate(node, "", "", advice());
    }

    private Map<String, String> advice() {
        return switch (this) {
            case HETZNER -> Map.of(ProviderTemplate.LABELS, "add to the pool's labels in HCLOUD_CLUSTER_CONFIG ");
            case RANCHER -> Map.of(ProviderTemplate.LABELS, "add to the machine pool's labels ");
            case CLUSTER_API ->
                Map.of(
                        ProviderTemplate.LABELS,
                        "add to the group's annotation capacity.cluster-autoscaler.kubernetes.io/labels ",
                        Resources.CPU,
                        ANNOTATE + "cpu=",
                        Resources.MEMORY,
                        ANNOTATE + "memory=",
                        Resources.EPHEMERAL_STORAGE,
                        ANNOTATE + "ephemeral-disk=",
                        Resources.PODS,
                        ANNOTATE + "maxPods=",
                        Resources.NVIDIA_GPU,
                        ANNOTATE + "gpu-type=nvidia.com/gpu and gpu-count=");
            default -> Map.of();
        };
    }
}
