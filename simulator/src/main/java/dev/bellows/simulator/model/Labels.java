package dev.bellows.simulator.model;

import java.util.List;

/** The well-known node labels that the scheduler and the autoscaler read. */
public final class Labels {
    public static final String HOSTNAME = "kubernetes.io/hostname";
    public static final String OS = "kubernetes.io/os";
    public static final String ARCH = "kubernetes.io/arch";
    public static final String ZONE = "topology.kubernetes.io/zone";
    public static final String REGION = "topology.kubernetes.io/region";
    public static final String INSTANCE_TYPE = "node.kubernetes.io/instance-type";

    /** Each provider's autoscaler takes one of these to mean a GPU node; the value is the GPU's type. */
    public static final List<String> ACCELERATORS = List.of(
            "cluster-api/accelerator",
            "hcloud/gpu-node",
            "cloud.digitalocean.com/gpu-node",
            "cloud.google.com/gke-accelerator",
            "k8s.amazonaws.com/accelerator",
            "kubernetes.azure.com/accelerator");

    /** On a GKE node whose GPUs are handed out by dynamic resource allocation, and so are never allocatable. */
    public static final String GPU_BY_DRA = "cloud.google.com/gke-gpu-dra-driver";

    /** Names a zone of AWS alike in every account, which {@link #ZONE} does not. */
    public static final String AWS_ZONE_ID = "topology.k8s.aws/zone-id";

    /** The labels in which the clouds' disk drivers repeat a node's zone. */
    public static final List<String> DRIVER_ZONES =
            List.of("topology.ebs.csi.aws.com/zone", "topology.gke.io/zone", "topology.disk.csi.azure.com/zone");

    /** Whether the label names a node's zone, as the standard one and those of the storage drivers do. */
    public static boolean isZone(String key) {
        return key.endsWith("/zone") || key.endsWith("/zone-id");
    }

    private Labels() {}
}
