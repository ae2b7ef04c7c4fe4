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
            "cloud.google.com/gke-accelerator", "k8s.amazonaws.com/accelerator", "kubernetes.azure.com/accelerator");

    private Labels() {}
}
