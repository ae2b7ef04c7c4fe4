package dev.bellows.scenarios.inference.sources;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.kubernetes.NodeObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Collects node groups, the cloud, the region and the autoscaler's flags from the objects of the input:
 *
 * <ul>
 *   <li>the autoscaler's status ConfigMap: ids, limits, target sizes and scale-ups ({@link StatusReader});
 *   <li>the autoscaler's Deployment or, without one, its Pod: flags, and the ids and limits in {@code --nodes}
 *       ({@link AutoscalerDeployment});
 *   <li>what the AWS command line prints of Auto Scaling groups and managed node groups ({@link AwsReader});
 *   <li>eksctl's {@code ClusterConfig} ({@link EksctlReader});
 *   <li>what {@code gcloud} and {@code az} print of clusters and node pools ({@link GkeReader}, {@link AksReader}), and
 *       what {@code doctl} does ({@link DigitalOceanReader});
 *   <li>the objects of Cluster API, OpenShift and Rancher ({@link ClusterApiObjects}).
 * </ul>
 *
 * A later status or Deployment replaces an earlier one, as does a later description of a group in the same kind of
 * source. No object is kept.
 */
public final class GroupSources {

    /** GKE gives every pod this scheduler under the profile of that name. */
    private static final String PACKING_SCHEDULER = "gke.io/optimize-utilization-scheduler";

    private record Key(FoundGroup.Origin origin, Optional<String> cluster, String name, List<String> zones) {}

    private final Warnings warnings;
    private final ClusterFacts facts = new ClusterFacts();
    private final Map<Key, FoundGroup> described = new LinkedHashMap<>();
    private final ClusterApiObjects machines = new ClusterApiObjects();
    private List<FoundGroup> machineGroups = List.of();
    private Set<String> listedIds = Set.of();
    private List<FoundGroup> status = List.of();
    private @Nullable AutoscalerDeployment deployment;
    private @Nullable AutoscalerDeployment pod;
    private Optional<Instant> statusTime = Optional.empty();

    private boolean hasOtherAutoscaler;

    public GroupSources(Warnings warnings) {
        this.warnings = warnings;
    }

    /** Whether this is output of a cloud's command line, which is no Kubernetes object and yet belongs in {@link #add}. */
    public static boolean isCloudOutput(Document document) {
        // An AKS cluster has a kind of its own, but no apiVersion.
        Value root = document.root();
        return document.apiVersion().isEmpty()
                && (AwsReader.recognises(root)
                        || GkeReader.recognises(root)
                        || AksReader.recognises(root)
                        || DigitalOceanReader.recognises(root));
    }

    /**
     * Looks at one object, with or without a kind.
     *
     * @return whether the object is used up; false for every built-in Kubernetes object, even one that told something
     */
    public boolean add(Document document) {
        switch (document.kind()) {
            case "Pod" -> addPod(document);
            case "Node" -> machines.addNode(document);
            case "Deployment" -> addDeployment(document.root());
            case "DaemonSet" -> VpcCni.readDaemonSet(document, facts);
            case "ConfigMap" -> {
                VpcCni.readConfigMap(document, facts);
                if (StatusReader.recognises(document)) {
                    status = StatusReader.read(document.root(), warnings).stream()
                            .filter(group -> !group.name().equals(HetznerPools.DRAINING_POOL))
                            .toList();
                    statusTime = StatusReader.writtenAt(document.root());
                }
            }
            default -> {
                return machines.add(document) || addForeign(document);
            }
        }
        return false;
    }

    /** Ends the reading: warns of what could not be used on the command line that counts. */
    public void finish() {
        autoscaler().ifPresent(autoscaler -> autoscaler.warn(warnings));
        listedIds = status.stream().map(FoundGroup::name).collect(Collectors.toSet());
        if (scalesMachines()) {
            machineGroups = machines.groups(deployed().map(DeployedAutoscaler::discovery), warnings);
        }
    }

    /** Takes note of an autoscaler that needs no node groups, and of where its machines are, unless that is known. */
    public void noteOtherAutoscaler(Optional<String> cloud, Optional<String> region) {
        hasOtherAutoscaler = true;
        facts.cloud = cloud().or(() -> cloud);
        facts.region = region().or(() -> region);
    }

    /** Whether another autoscaler runs, and nothing shows that the Cluster Autoscaler does too. */
    public boolean showsOnlyOtherAutoscaler() {
        return hasOtherAutoscaler && status.isEmpty() && autoscaler().isEmpty();
    }

    /** The id of the Cluster API, OpenShift or Rancher group that the node's machine is in. */
    public Optional<String> machineGroupOf(NodeObject node) {
        return machines.groupOf(node, listedIds).filter(id -> scalesMachines());
    }

    /** Whether Hetzner's pools have labels and taints that the input does not show. */
    public boolean hetznerConfigIsUnread() {
        return autoscaler().filter(AutoscalerDeployment::hetznerConfigIsUnread).isPresent();
    }

    /** An autoscaler with a cloud's own provider does not look at machines, even if Cluster API made them. */
    private boolean scalesMachines() {
        return provider().matches("|clusterapi|openshift|rancher");
    }

    private String provider() {
        return autoscaler().map(AutoscalerDeployment::provider).orElse("");
    }

    /** Every description of a group, in the order of {@link FoundGroup.Origin}. One group may have several. */
    public List<FoundGroup> groups() {
        List<FoundGroup> groups = new ArrayList<>(status);
        autoscaler().ifPresent(autoscaler -> groups.addAll(autoscaler.groups()));
        groups.addAll(described.values());
        groups.addAll(machineGroups);
        deployed()
                .ifPresent(own -> described
                        .values()
                        .forEach(group -> own.discovery().scaleSet(group).ifPresent(groups::add)));
        groups.sort(Comparator.comparing(FoundGroup::origin));
        return List.copyOf(groups);
    }

    /** The flags of the cluster's own autoscaler, else the settings of the one that its cloud runs. */
    public Optional<FoundFlags> flags() {
        return autoscaler().map(AutoscalerDeployment::flags).or(() -> facts.flags);
    }

    /** Present where the cluster runs its own autoscaler. */
    public Optional<DeployedAutoscaler> deployed() {
        return autoscaler().map(AutoscalerDeployment::describe);
    }

    /** {@code aws}, {@code azure} or {@code gcp}: from the kind of source, else from {@code --cloud-provider}. */
    public Optional<String> cloud() {
        return facts.cloud.or(() -> autoscaler().flatMap(AutoscalerDeployment::cloud));
    }

    /** The last that a cloud's file stated, else the autoscaler's {@code AWS_REGION}. */
    public Optional<String> region() {
        return facts.region.or(() -> autoscaler().flatMap(AutoscalerDeployment::region));
    }

    /** The platform that the clouds' files show, else the managed service of the {@link #cloud}. */
    public Optional<Platform> platform() {
        boolean hasHetznerPools = autoscaler().stream()
                .flatMap(own -> own.groups().stream())
                .anyMatch(group -> group.pool().isPresent());
        return facts.platform
                .or(() -> Optional.of(Platform.HETZNER).filter(hetzner -> hasHetznerPools))
                .or(() -> machines.platform()
                        .filter(shown -> scalesMachines() && !provider().equals("rancher")))
                .or(() -> Platform.ofProvider(provider()))
                .or(() -> cloud().flatMap(Cloud::named).map(Platform::managedOn));
    }

    /** GKE's, as a Scenario names it. */
    public Optional<String> autoscalingProfile() {
        return facts.autoscalingProfile;
    }

    /** Whether the Amazon VPC CNI gives address prefixes to the nodes of Windows, or to those of Linux. */
    public boolean delegatesPrefixes(boolean windows) {
        return windows ? facts.windowsPrefixDelegation : facts.prefixDelegation;
    }

    /** When the autoscaler's status was written. */
    public Optional<Instant> newestTimestamp() {
        return statusTime;
    }

    private Optional<AutoscalerDeployment> autoscaler() {
        return Optional.ofNullable(deployment != null ? deployment : pod);
    }

    private void addDeployment(Value root) {
        AutoscalerDeployment.in(root, "spec", "template", "spec", "containers").ifPresent(found -> {
            deployment = found;
            if (Peek.text(root, "spec", "replicas").equals("0")) {
                found.noteStopped(root.at("spec", "replicas").location());
            }
        });
    }

    private void addPod(Document document) {
        if (facts.autoscalingProfile.isEmpty()
                && Peek.text(document.root(), "spec", "schedulerName").equals(PACKING_SCHEDULER)) {
            facts.autoscalingProfile = Optional.of("optimize-utilization");
        }
        if (deployment == null) {
            Value root = document.root();
            AutoscalerDeployment.in(root, "spec", "containers")
                    .filter(found -> isLive(root))
                    .ifPresent(found -> pod = found);
        }
    }

    private static boolean isLive(Value pod) {
        return !pod.at("metadata", "deletionTimestamp").isPresent()
                && !pod.at("status", "phase").textOr("").matches("Succeeded|Failed");
    }

    private boolean addForeign(Document document) {
        Value root = document.root();
        if (EksctlReader.recognises(document)) {
            new EksctlReader(root, warnings).read(this::put, facts);
        } else if (!isCloudOutput(document)) {
            return false;
        } else if (AwsReader.recognises(root)) {
            new AwsReader(warnings, this::put, facts).read(root);
        } else if (GkeReader.recognises(root)) {
            new GkeReader(warnings, this::put, facts).read(root);
        } else if (DigitalOceanReader.recognises(root)) {
            new DigitalOceanReader(this::put, facts).read(root);
        } else {
            new AksReader(warnings, this::put, facts).read(root);
        }
        document.warnOfRepeatedKeys(warnings);
        return true;
    }

    private void put(FoundGroup group) {
        List<String> zones = group.origin() == FoundGroup.Origin.GKE_POOL ? group.zones() : List.of();
        described.put(new Key(group.origin(), group.cluster(), group.id().orElseGet(group::name), zones), group);
    }
}
