package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import java.util.Optional;

/** The formulas that several platforms share for what is kept back from pods. */
public final class Reserves {
    public static final long MIB = 1L << 20;
    public static final long GIB = 1L << 30;

    /** EC2 instances report this much less again than the kernel's share explains. */
    private static final double EC2_EXTRA_OVERHEAD = 0.023;

    private Reserves() {}

    /** The memory that a node reports, in bytes, by the Cluster Autoscaler's estimate for GCE, which suits Azure too. */
    static long memoryAfterKernel(Cloud cloud, MachineType type) {
        double mib = type.memoryGiB().orElseThrow() * 1024;
        double kernel =
                mib / 64 + 16 + (mib > 3 * 1024 ? 64 : 0) + (mib <= 8 * 1024 ? 8 : 0) + Math.min(0.00175 * mib, 248);
        double hidden = switch (cloud) {
            case AWS -> kernel + EC2_EXTRA_OVERHEAD * mib;
            case AZURE -> kernel;
            case GCP -> type.arch().equals(Optional.of("arm64")) ? kernel * 0.9971 : kernel;
        };
        return ((long) Math.max(1, mib - hidden)) * MIB;
    }

    /** The millicores that GKE reserves, and EKS after it. */
    public static long defaultReservedCpu(MachineType type) {
        return (long) tiered(type.cpu().orElseThrow(), new double[] {1, 2, 4}, 60, 10, 5, 2.5);
    }

    /** The millicores that AKS reserves. */
    public static long aksReservedCpu(MachineType type) {
        return (long) tiered(type.cpu().orElseThrow(), new double[] {1, 2, 4}, 60, 40, 20, 10);
    }

    /** The bytes that GKE reserves of so many GiB, as AKS did before Kubernetes 1.29. */
    public static long tieredReservedMemory(double gib) {
        return MIB * (long) (1024 * tiered(gib, new double[] {4, 8, 16, 128}, 0.25, 0.2, 0.1, 0.06, 0.02));
    }

    /** The bytes that EKS reserves for so many pods. */
    public static long eksReservedMemory(long pods) {
        return (255 + 11 * pods) * MIB;
    }

    /** A tiered amount: each rate up to its bound, and the last one beyond them all. */
    static double tiered(double amount, double[] bounds, double... rates) {
        double total = 0;
        for (int i = 0; i < rates.length; i++) {
            double upTo = i < bounds.length ? Math.min(amount, bounds[i]) : amount;
            total += rates[i] * Math.max(0, upTo - (i == 0 ? 0 : bounds[i - 1]));
        }
        return total;
    }

    static long wholeGib(double bytes) {
        return Math.max(0, (long) bytes / GIB) * GIB;
    }
}
