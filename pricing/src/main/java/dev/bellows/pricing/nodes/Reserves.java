package dev.bellows.pricing.nodes;

import dev.bellows.pricing.catalog.Cloud;
import java.util.List;

/** What the kernel, and then each managed service, keeps back from pods. Memory is in MiB and cpu in millicores. */
final class Reserves {
    /** All three services evict below this much free memory. */
    static final double EVICTION_MIB = 100;

    private static final double GIB = 1024;
    private static final double MIB_PER_MB = 1e6 / (1 << 20);

    /** EC2 instances report this much less again than the kernel's share explains. */
    private static final double EC2_SHARE = 0.023;

    private static final List<String> GKE_SHARED_CORE = List.of("e2-micro", "e2-small", "e2-medium");

    private Reserves() {}

    /** The memory that a node never reports: the Cluster Autoscaler's estimate for GCE, which suits Azure too. */
    static double kernel(Cloud cloud, double nominal, boolean arm) {
        double kernel = nominal / 64
                + 16
                + (nominal > 3 * GIB ? 64 : 0)
                + (nominal <= 8 * GIB ? 8 : 0)
                + Math.min(0.00175 * nominal, 248);
        return switch (cloud) {
            case AWS -> kernel + EC2_SHARE * nominal;
            case AZURE -> kernel;
            case GCP -> arm ? kernel * 0.9971 : kernel;
        };
    }

    static long cpu(Cloud cloud, String type, double cores) {
        if (cloud == Cloud.AZURE) {
            return (long) (60 * slice(cores, 0, 1)
                    + 40 * slice(cores, 1, 2)
                    + 20 * slice(cores, 2, 4)
                    + 10 * beyond(cores, 4));
        }
        if (cloud == Cloud.GCP && GKE_SHARED_CORE.contains(type)) {
            return 1060;
        }
        return (long)
                (60 * slice(cores, 0, 1) + 10 * slice(cores, 1, 2) + 5 * slice(cores, 2, 4) + 2.5 * beyond(cores, 4));
    }

    /** Without the eviction threshold. AKS is as from Kubernetes 1.29. */
    static double memory(Cloud cloud, double nominal, long podSlots) {
        double gib = nominal / GIB;
        return switch (cloud) {
            case AWS -> 255 + 11.0 * podSlots;
            case AZURE -> Math.min((50 + 20.0 * podSlots) * MIB_PER_MB, nominal / 4);
            case GCP ->
                gib <= 1
                        ? 255
                        : Math.floor(GIB
                                * (0.25 * slice(gib, 0, 4)
                                        + 0.2 * slice(gib, 4, 8)
                                        + 0.1 * slice(gib, 8, 16)
                                        + 0.06 * slice(gib, 16, 128)
                                        + 0.02 * beyond(gib, 128)));
        };
    }

    private static double slice(double amount, double from, double to) {
        return beyond(Math.min(amount, to), from);
    }

    private static double beyond(double amount, double from) {
        return Math.max(0, amount - from);
    }
}
