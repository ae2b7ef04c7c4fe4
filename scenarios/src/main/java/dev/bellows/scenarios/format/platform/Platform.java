package dev.bellows.scenarios.format.platform;

import dev.bellows.pricing.allocatable.AksNodes;
import dev.bellows.pricing.allocatable.DigitalOceanNodes;
import dev.bellows.pricing.allocatable.EksNodes;
import dev.bellows.pricing.allocatable.GkeNodes;
import dev.bellows.pricing.allocatable.NodeDefaults;
import dev.bellows.pricing.allocatable.OpenShiftNodes;
import dev.bellows.pricing.allocatable.SelfHostedNodes;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.kubernetes.pod.AdmissionPlugin;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** The service or installer that made a cluster, with all that follows from it where the input says nothing else. */
public enum Platform {
    EKS("EKS", new EksNodes(), Map.of(), AdmissionPlugin.EXTENDED_RESOURCE_TOLERATION),
    GKE(
            "GKE",
            new GkeNodes(),
            gkeFlags(),
            AdmissionPlugin.EXTENDED_RESOURCE_TOLERATION,
            AdmissionPlugin.GKE_ARM_TOLERATION),
    GKE_AUTOPILOT(
            "GKE Autopilot",
            new GkeNodes(),
            gkeFlags(),
            AdmissionPlugin.EXTENDED_RESOURCE_TOLERATION,
            AdmissionPlugin.GKE_ARM_TOLERATION),
    AKS(
            "AKS",
            new AksNodes(),
            Map.of(
                    Flag.EXPANDER,
                    "random",
                    Flag.SKIP_NODES_WITH_LOCAL_STORAGE,
                    "false",
                    Flag.SCALE_DOWN_DELAY_AFTER_DELETE,
                    "10s"),
            AdmissionPlugin.EXTENDED_RESOURCE_TOLERATION,
            AdmissionPlugin.POD_NODE_SELECTOR,
            AdmissionPlugin.POD_TOLERATION_RESTRICTION),
    // On these two, whoever annotates a namespace for a plug-in is taken to have switched it on.
    KOPS(
            "kOps",
            new SelfHostedNodes(OptionalLong.of(128L << 30), Map.of("node-role.kubernetes.io/spot-worker", "true")),
            Map.of(),
            AdmissionPlugin.POD_NODE_SELECTOR,
            AdmissionPlugin.POD_TOLERATION_RESTRICTION),
    HETZNER("Hetzner"),
    DIGITALOCEAN(
            "DigitalOcean",
            new DigitalOceanNodes(),
            Map.of(Flag.EXPANDER, "random"),
            AdmissionPlugin.POD_NODE_SELECTOR,
            AdmissionPlugin.POD_TOLERATION_RESTRICTION),
    CLUSTER_API("Cluster API"),
    OPENSHIFT(
            "OpenShift",
            new OpenShiftNodes(),
            Map.of(),
            AdmissionPlugin.POD_NODE_SELECTOR,
            AdmissionPlugin.POD_TOLERATION_RESTRICTION),
    RANCHER("Rancher"),
    PLAIN(
            "plain Kubernetes",
            new SelfHostedNodes(OptionalLong.empty(), Map.of()),
            Map.of(),
            AdmissionPlugin.POD_NODE_SELECTOR,
            AdmissionPlugin.POD_TOLERATION_RESTRICTION);

    static final String GKE_POOL = "cloud.google.com/gke-nodepool";

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // None of these three can be changed.
    private final NodeDefaults nodes;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<Flag<?>, String> flags;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<AdmissionPlugin> admission;

    Platform(String title, NodeDefaults nodes, Map<Flag<?>, String> flags, AdmissionPlugin... admission) {
        this.title = title;
        this.nodes = nodes;
        this.flags = flags;
        this.admission = Set.of(admission);
    }

    /** One that differs from plain Kubernetes only in its autoscaler's provider. */
    Platform(String title) {
        this(
                title,
                new SelfHostedNodes(OptionalLong.empty(), Map.of()),
                Map.of(),
                AdmissionPlugin.POD_NODE_SELECTOR,
                AdmissionPlugin.POD_TOLERATION_RESTRICTION);
    }

    /** GKE prefers the cheaper pool, keeps the zones of one pool level, and lets no local storage hold a node. */
    private static Map<Flag<?>, String> gkeFlags() {
        return Map.of(
                Flag.EXPANDER,
                "price",
                Flag.SKIP_NODES_WITH_LOCAL_STORAGE,
                "false",
                Flag.BALANCE_SIMILAR_NODE_GROUPS,
                "true",
                Flag.BALANCING_LABEL,
                GKE_POOL);
    }

    /** As the Scenario spells it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> ids() {
        return Stream.of(values()).map(Platform::id).toList();
    }

    public static Optional<Platform> named(String id) {
        return Stream.of(values()).filter(platform -> platform.id().equals(id)).findFirst();
    }

    /** A cloud's managed service. */
    public static Platform managedOn(Cloud cloud) {
        return switch (cloud) {
            case AWS -> EKS;
            case GCP -> GKE;
            case AZURE -> AKS;
        };
    }

    /** The platform that a value of {@code cloud-provider} implies, whichever cloud the machines are of. */
    public static Optional<Platform> ofProvider(String flag) {
        return named(flag.equals("clusterapi") ? CLUSTER_API.id() : flag)
                .filter(platform -> platform.provider().isPresent());
    }

    /** Its autoscaler's provider; absent where that is the one of the machines' cloud. */
    public Optional<CloudProvider> provider() {
        return switch (this) {
            case HETZNER -> Optional.of(CloudProvider.HETZNER);
            case DIGITALOCEAN -> Optional.of(CloudProvider.DIGITALOCEAN);
            case CLUSTER_API, OPENSHIFT -> Optional.of(CloudProvider.CLUSTER_API);
            case RANCHER -> Optional.of(CloudProvider.RANCHER);
            default -> Optional.empty();
        };
    }

    /** The command whose output gives the groups' limits. */
    public String limitsCommand() {
        return switch (this) {
            case GKE, GKE_AUTOPILOT -> "gcloud container clusters describe CLUSTER --format json";
            case AKS -> "az aks show -g GROUP -n CLUSTER";
            case DIGITALOCEAN -> "doctl kubernetes cluster get CLUSTER -o json";
            case CLUSTER_API ->
                "kubectl get machinedeployments,machinesets,machinepools -A -o yaml on the management cluster";
            case OPENSHIFT -> "oc get machinesets.machine.openshift.io -A -o yaml";
            case RANCHER -> "kubectl get clusters.provisioning.cattle.io -A -o yaml on Rancher's own cluster";
            case HETZNER -> "kubectl -n kube-system get deployment cluster-autoscaler -o yaml";
            default -> "kubectl -n kube-system get configmap cluster-autoscaler-status -o yaml";
        };
    }

    public NodeDefaults nodes() {
        return nodes;
    }

    public Set<AdmissionPlugin> admission() {
        return admission;
    }

    /** Whether the service runs an autoscaler itself, out of sight of a dump. */
    public boolean runsAutoscaler() {
        return !flags.isEmpty();
    }

    /** Where that autoscaler differs from upstream's defaults. In no order. */
    Map<Flag<?>, String> flags() {
        return flags;
    }

    /** Whether the bill is for what pods request, and not for nodes. */
    public boolean billsByPod() {
        return this == GKE_AUTOPILOT;
    }

    /** The profile of a cluster that states none; absent where the platform has no profiles. */
    public Optional<AutoscalingProfile> usualProfile() {
        return switch (this) {
            case GKE -> Optional.of(AutoscalingProfile.BALANCED);
            case GKE_AUTOPILOT -> Optional.of(AutoscalingProfile.OPTIMIZE_UTILIZATION);
            default -> Optional.empty();
        };
    }

    /** The node with this platform's taints, where it has none of their key and effect. */
    public NodeSpec tainted(NodeSpec node) {
        List<Taint> taints = new ArrayList<>(node.taints());
        for (Taint own : nodes.taints(node)) {
            if (taints.stream().noneMatch(taint -> taint.key().equals(own.key()) && taint.effect() == own.effect())) {
                taints.add(own);
            }
        }
        return node.toBuilder().taints(taints).build();
    }

    @Override
    public String toString() {
        return title;
    }
}
