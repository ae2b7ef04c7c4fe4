package dev.bellows.pricing.allocatable;

import dev.bellows.simulator.model.Resources;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a kubelet keeps from pods. Whatever is absent is left to the platform.
 *
 * @param memoryEviction {@code evictionHard}'s {@code memory.available}
 * @param diskEviction its {@code nodefs.available}
 */
public record KubeletConfig(
        OptionalLong maxPods,
        Resources kubeReserved,
        Resources systemReserved,
        Optional<Threshold> memoryEviction,
        Optional<Threshold> diskEviction) {
    public static final KubeletConfig UNSTATED =
            new KubeletConfig(OptionalLong.empty(), Resources.NONE, Resources.NONE, Optional.empty(), Optional.empty());

    // The kubelet's defaults, which the managed services keep.
    public static final Threshold DEFAULT_MEMORY_EVICTION = new Threshold(100 * Reserves.MIB, 0);
    public static final Threshold DEFAULT_DISK_EVICTION = new Threshold(0, 0.1);

    /** An eviction threshold: so many bytes, or a share of the capacity. */
    public record Threshold(long bytes, double share) {
        public long of(long capacity) {
            return bytes + (long) (share * capacity);
        }
    }

    public KubeletConfig withMaxPods(long value) {
        return new KubeletConfig(OptionalLong.of(value), kubeReserved, systemReserved, memoryEviction, diskEviction);
    }
}
