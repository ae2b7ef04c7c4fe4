package dev.bellows.pricing.gce;

import java.util.List;

/**
 * The annotations in which the autoscaler describes the disks of a GCE instance template. A node spec has no
 * annotations, so they travel among its labels, where their two slashes keep them apart from any real label.
 */
public final class GceDisks {
    static final String BOOT_SIZE = "cluster-autoscaler/gce/boot-disk-size";
    static final String BOOT_TYPE = "cluster-autoscaler/gce/boot-disk-type";
    static final String LOCAL_SSDS = "cluster-autoscaler/gce/local-ssd-count";
    static final String EPHEMERAL_ON_SSD = "cluster-autoscaler/gce/ephemeral-storage-local-ssd";

    public static final List<String> ANNOTATIONS = List.of(BOOT_SIZE, BOOT_TYPE, LOCAL_SSDS, EPHEMERAL_ON_SSD);

    private GceDisks() {}
}
