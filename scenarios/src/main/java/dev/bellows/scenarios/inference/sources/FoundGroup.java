package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A node group as one source describes it. What the source does not say is empty. There is always an id or a pool.
 *
 * @param id the autoscaler's name for it: an Auto Scaling group's or a scale set's name, or a GCE instance group's URL
 * @param pool the label that its nodes carry
 * @param cluster the cluster it belongs to; a listing of Auto Scaling groups covers a whole region of an account
 * @param instances its machines
 * @param totalLimits on GKE, the limits that it shares with its pool's other zones
 * @param weight how much a new node adds to the sizes, where they do not count nodes
 * @param instanceTypes in the source's order; the autoscaler builds its template from the first
 * @param spot whether it adds spot instances, be it beside the share {@code onDemand}
 * @param labels those that are configured, over those of {@code node-template/label} tags
 * @param resources what its nodes have beyond, or in place of, their machine type's capacity
 * @param template all that the cloud provider is told of it; absent where it is told everything
 * @param options its own values for the autoscaler's flags, by their names
 * @param managed whether it is known to be an EKS managed node group
 * @param autoDiscovered whether it has the tag {@code k8s.io/cluster-autoscaler/enabled}, as all managed groups do
 * @param autoscalingEnabled the pool's own switch on GKE and AKS
 * @param tags its cloud tags, which {@code --node-group-auto-discovery} is matched against
 */
public record FoundGroup(
        Origin origin,
        Location location,
        Optional<String> id,
        Optional<Pool> pool,
        Optional<String> cluster,
        List<Instance> instances,
        Optional<Integer> minSize,
        Optional<Integer> maxSize,
        Optional<Integer> desiredSize,
        Optional<Limits> totalLimits,
        Optional<Integer> weight,
        Optional<ScaleUp> scaleUp,
        List<String> instanceTypes,
        Optional<InstanceRequirements> requirements,
        List<String> zones,
        Optional<Boolean> spot,
        Optional<OnDemand> onDemand,
        Map<String, String> labels,
        List<Taint> taints,
        Resources resources,
        Optional<Long> diskGib,
        Optional<String> nodeImage,
        KubeletSettings kubelet,
        Optional<NodeTemplate> template,
        Map<String, String> options,
        boolean managed,
        Optional<Boolean> autoDiscovered,
        Optional<Boolean> autoscalingEnabled,
        Map<String, String> tags) {

    /** The kinds of source, from the one whose limits are most surely in force to the one whose are least so. */
    public enum Origin {
        STATUS("the autoscaler's status ConfigMap", true),
        NODES_FLAG("the autoscaler's --nodes flag", false),
        DISCOVERY_FLAG("the autoscaler's --node-group-auto-discovery flag", false),
        AUTO_SCALING_GROUP("aws autoscaling describe-auto-scaling-groups", true),
        EKS_NODEGROUP("aws eks describe-nodegroup", true),
        EKSCTL("an eksctl ClusterConfig", false),
        GKE_POOL("gcloud's description of the node pool", false),
        AKS_POOL("az's description of the node pool", true),
        DIGITALOCEAN_POOL("DigitalOcean's description of the node pool", true),
        MACHINES("the annotations of its MachineDeployment, MachineSet or machine pool", true);

        private final String message;
        private final boolean givesTarget;

        Origin(String message, boolean givesTarget) {
            this.message = message;
            this.givesTarget = givesTarget;
        }

        /** Whether its desired size is the present target, and not the size at which the group was made. */
        public boolean givesTarget() {
            return givesTarget;
        }

        /** How messages name the source. */
        @Override
        public String toString() {
            return message;
        }
    }

    /** A pool's name, and the key of the node label that holds it. */
    public record Pool(String labelKey, String name) {
        public static final String EKS = "eks.amazonaws.com/nodegroup";
        public static final String EKSCTL = "alpha.eksctl.io/nodegroup-name";
        public static final String KOPS = "kops.k8s.io/instancegroup";
        public static final String GKE = "cloud.google.com/gke-nodepool";
        public static final String AKS = "kubernetes.azure.com/agentpool";
        public static final String OLD_AKS = "agentpool";
        public static final String HETZNER = "hcloud/node-group";
        public static final String DIGITALOCEAN = "doks.digitalocean.com/node-pool";
        public static final String DIGITALOCEAN_ID = DIGITALOCEAN + "-id";
    }

    /**
     * One machine of an Auto Scaling group.
     *
     * @param id such as {@code i-0abc}, which is how its node's provider id ends
     * @param counted whether it counts towards the desired capacity, as one that is leaving or on standby does not
     */
    public record Instance(String id, Optional<String> type, int weight, boolean counted) {}

    /** The fewest and the most nodes. */
    public record Limits(int min, int max) {}

    /** What the status says of the group's scale-up, with the {@code status} as a Scenario spells it. */
    public record ScaleUp(String status, Optional<Instant> since) {
        public static final String IN_PROGRESS = "InProgress";
        public static final String BACKOFF = "Backoff";
        public static final String NO_ACTIVITY = "NoActivity";
    }

    /** The part of a spot group that is bought on demand. */
    public record OnDemand(int base, int percentageAboveBase) {}

    public FoundGroup {
        instances = List.copyOf(instances);
        instanceTypes = List.copyOf(instanceTypes);
        zones = List.copyOf(zones);
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
        taints = List.copyOf(taints);
        options = Collections.unmodifiableMap(new TreeMap<>(options));
        tags = Collections.unmodifiableMap(new TreeMap<>(tags));
    }

    /** The pool's name, else the id. */
    public String name() {
        return pool.map(Pool::name).or(() -> id).orElseThrow();
    }

    public List<String> instanceIds() {
        return instances.stream().map(Instance::id).toList();
    }

    public Optional<Integer> maxPods() {
        return kubelet.maxPods();
    }
}
