package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.simulator.model.Labels;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Replaces the old names of node labels, wherever they are used, so that an old selector meets a new node. */
public final class NodeLabels {
    private static final Map<String, String> STABLE_NAMES = Map.of(
            "beta.kubernetes.io/os", Labels.OS,
            "beta.kubernetes.io/arch", Labels.ARCH,
            "beta.kubernetes.io/instance-type", Labels.INSTANCE_TYPE,
            "failure-domain.beta.kubernetes.io/zone", Labels.ZONE,
            "failure-domain.beta.kubernetes.io/region", Labels.REGION);

    private static final Map<String, String> SPOT = Map.of(
            "eks.amazonaws.com/capacityType", "SPOT",
            "node-lifecycle", "spot",
            "karpenter.sh/capacity-type", "spot",
            "cloud.google.com/gke-spot", "true",
            "cloud.google.com/gke-preemptible", "true",
            "kubernetes.azure.com/scalesetpriority", "spot");

    private NodeLabels() {}

    public static String stable(String key) {
        return STABLE_NAMES.getOrDefault(key, key);
    }

    /** Labels or a node selector, in order of key. Where both names are stated, the stable one's value counts. */
    public static Map<String, String> stable(Map<String, String> labels) {
        Map<String, String> renamed = new TreeMap<>();
        labels.forEach((key, value) -> renamed.put(stable(key), labels.getOrDefault(stable(key), value)));
        return Collections.unmodifiableMap(renamed);
    }

    /** Whether a provider has marked the node as spot capacity. */
    public static boolean saySpot(Map<String, String> labels) {
        return SPOT.entrySet().stream().anyMatch(mark -> mark.getValue().equals(labels.get(mark.getKey())));
    }
}
