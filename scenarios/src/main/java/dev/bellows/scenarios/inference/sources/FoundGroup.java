package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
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
 * @param instanceIds its machines, such as {@code i-0abc}, which is how their nodes' provider ids end
 * @param instanceTypes in the source's order; the autoscaler builds its template from the first
 * @param spot whether the nodes that it adds are spot instances; a blend of both kinds counts as on-demand
 * @param labels those that are configured, over those of {@code node-template/label} tags
 * @param resources from {@code node-template/resources} tags, which override the machine's capacity
 * @param managed whether it is known to be an EKS managed node group
 * @param autoDiscovered whether it has the tag {@code k8s.io/cluster-autoscaler/enabled}, as all managed groups do
 * @param tags its cloud tags, for a {@code --node-group-auto-discovery} that names others
 */
public record FoundGroup(
        Origin origin,
        Location location,
        Optional<String> id,
        Optional<Pool> pool,
        Optional<String> cluster,
        List<String> instanceIds,
        Optional<Integer> minSize,
        Optional<Integer> maxSize,
        Optional<Integer> desiredSize,
        List<String> instanceTypes,
        List<String> zones,
        Optional<Boolean> spot,
        Map<String, String> labels,
        List<Taint> taints,
        Resources resources,
        Optional<Integer> maxPods,
        boolean managed,
        Optional<Boolean> autoDiscovered,
        Map<String, String> tags) {

    /** The kinds of source, from the one whose limits are most surely in force to the one whose are least so. */
    public enum Origin {
        STATUS("the autoscaler's status ConfigMap"),
        NODES_FLAG("the autoscaler's --nodes flag"),
        AUTO_SCALING_GROUP("aws autoscaling describe-auto-scaling-groups"),
        EKS_NODEGROUP("aws eks describe-nodegroup"),
        EKSCTL("an eksctl ClusterConfig");

        private final String words;

        Origin(String words) {
            this.words = words;
        }

        /** How messages name the source. */
        @Override
        public String toString() {
            return words;
        }
    }

    /** A pool's name, and the key of the node label that holds it. */
    public record Pool(String labelKey, String name) {
        static final String EKS = "eks.amazonaws.com/nodegroup";
        static final String EKSCTL = "alpha.eksctl.io/nodegroup-name";
        static final String KOPS = "kops.k8s.io/instancegroup";
    }

    public FoundGroup {
        instanceIds = List.copyOf(instanceIds);
        instanceTypes = List.copyOf(instanceTypes);
        zones = List.copyOf(zones);
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
        taints = List.copyOf(taints);
        tags = Collections.unmodifiableMap(new TreeMap<>(tags));
    }

    /** The pool's name, else the id. */
    public String name() {
        return pool.map(Pool::name).or(() -> id).orElseThrow();
    }
}
