package dev.bellows.scenarios.format.platform;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.model.Labels;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Tells the platform from what the input shows, by the surest evidence first. */
public final class PlatformDetection {
    private PlatformDetection() {}

    /**
     * The platform; absent where nothing shows one.
     *
     * @param files what the cloud's own files in the input are of
     * @param types the cloud of the groups' machine types
     */
    public static Optional<Platform> of(List<NodeObject> nodes, Optional<Platform> files, Optional<Cloud> types) {
        List<NodeObject> machines =
                nodes.stream().filter(NodeObject::hasCapacity).toList();
        return first(machines, PlatformDetection::byLabels)
                .or(() -> files.filter(shown -> shown.provider().isPresent()))
                .or(() -> first(machines, PlatformDetection::byOtherCloud))
                .or(() -> first(machines, PlatformDetection::byControlPlane))
                .or(() -> files)
                .or(() -> first(machines, PlatformDetection::byMachine))
                .or(() -> types.map(Platform::managedOn));
    }

    private static Optional<Platform> first(List<NodeObject> nodes, Function<NodeObject, Optional<Platform>> evidence) {
        return nodes.stream().map(evidence).flatMap(Optional::stream).findFirst();
    }

    private static Optional<Platform> byLabels(NodeObject node) {
        Set<String> keys = node.labels().keySet();
        if (keys.contains(Platform.GKE_POOL)) {
            return Optional.of(node.name().startsWith("gk3-") ? Platform.GKE_AUTOPILOT : Platform.GKE);
        }
        if (keys.contains("kubernetes.azure.com/agentpool") || keys.contains("kubernetes.azure.com/cluster")) {
            return Optional.of(Platform.AKS);
        }
        if (keys.contains("kops.k8s.io/instancegroup")) {
            return Optional.of(Platform.KOPS);
        }
        return keys.stream().anyMatch(key -> key.startsWith("eks.amazonaws.com/") || key.startsWith("alpha.eksctl.io/"))
                ? Optional.of(Platform.EKS)
                : Optional.empty();
    }

    /** Cluster API can make machines on these too, so its objects count first. */
    private static Optional<Platform> byOtherCloud(NodeObject node) {
        if (node.labels().containsKey("doks.digitalocean.com/node-pool")) {
            return Optional.of(Platform.DIGITALOCEAN);
        }
        return Optional.of(Platform.HETZNER)
                .filter(hetzner -> node.labels().containsKey("hcloud/node-group")
                        || node.providerId().orElse("").startsWith("hcloud:"));
    }

    /** No managed service shows the nodes of its control plane. */
    private static Optional<Platform> byControlPlane(NodeObject node) {
        return Optional.of(Platform.PLAIN)
                .filter(plain -> node.labels().containsKey("node-role.kubernetes.io/control-plane")
                        || node.labels().containsKey("node-role.kubernetes.io/master"));
    }

    /** GKE and AKS put their names before their nodes'. A self-managed node of EKS has nothing to tell it by. */
    private static Optional<Platform> byMachine(NodeObject node) {
        if (node.providerId().isEmpty()) {
            return Cloud.ofInstanceType(node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""))
                    .map(Platform::managedOn);
        }
        String id = node.providerId().get();
        if (id.startsWith("aws:")) {
            return Optional.of(Platform.EKS);
        }
        if (id.startsWith("gce:") && id.matches(".*/gk[e3]-[^/]*")) {
            return Optional.of(id.contains("/gk3-") ? Platform.GKE_AUTOPILOT : Platform.GKE);
        }
        return Optional.of(id.startsWith("azure:") && id.contains("/aks") ? Platform.AKS : Platform.PLAIN);
    }
}
