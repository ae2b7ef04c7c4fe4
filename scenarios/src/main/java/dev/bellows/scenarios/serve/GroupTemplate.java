package dev.bellows.scenarios.serve;

import dev.bellows.pricing.gce.GceDisks;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Map;

/** The node that the autoscaler sends for a group, and what it was made from. */
public record GroupTemplate(NodeSpec node, Origin origin) {
    private static final String GKE_GPU_MODEL = "cloud.google.com/gke-accelerator";
    private static final String GKE_GPU_COUNT = "cloud.google.com/gke-accelerator-count";

    /** Where a template's labels come from. */
    public enum Origin {
        /** A copy of a node that the group has or had. */
        REAL_NODE,
        /** The cloud provider's description of an empty group, which lacks the labels that a node gets as it starts. */
        PROVIDER,
        /** The provider's, with labels of the group's last real node that change how it is bought or licensed. */
        REMEMBERED,
        /** The provider's, of a group whose last real node was bought and licensed as the provider says. */
        CONFIRMED
    }

    /** Adds, as labels, what else the autoscaler's node says of its price. */
    public static GroupTemplate of(NodeSpec node, Map<String, String> annotations, Origin origin) {
        NodeSpec.Builder priced = node.toBuilder();
        annotations.forEach((key, value) -> {
            if (GceDisks.ANNOTATIONS.contains(key)) {
                priced.label(key, value);
            }
        });
        long gpus = node.capacity().get(Resources.NVIDIA_GPU);
        // GCE's template counts the cards, where a real node counts the shares or partitions that it offers to pods.
        if (origin == Origin.PROVIDER && gpus > 0 && node.labels().containsKey(GKE_GPU_MODEL)) {
            priced.label(GKE_GPU_COUNT, Long.toString(gpus));
        }
        return new GroupTemplate(priced.build(), origin);
    }
}
