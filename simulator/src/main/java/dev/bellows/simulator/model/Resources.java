package dev.bellows.simulator.model;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Amounts of named resources: millicores for {@code cpu}, whole units (bytes, devices, pods) for the rest. A resource
 * that is not listed counts as 0.
 */
public final class Resources {
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String PODS = "pods";
    public static final String EPHEMERAL_STORAGE = "ephemeral-storage";
    public static final String NVIDIA_GPU = "nvidia.com/gpu";

    /** The resources that the autoscaler takes for GPUs, in the order in which it looks for them. */
    public static final List<String> GPUS =
            List.of(NVIDIA_GPU, "amd.com/gpu", "gpu.intel.com/xe", "habana.ai/gaudi", "microsoft.com/directx");

    public static final Resources NONE = new Resources(Map.of());

    private final Map<String, Long> amounts;
    private final long cpuMillis;
    private final long memoryBytes;
    private final long gpus;
    private final int hash;

    private Resources(Map<String, Long> amounts) {
        this.amounts = Copies.sorted(amounts);
        this.amounts.forEach((name, amount) -> {
            if (amount < 0) {
                throw new IllegalArgumentException(name + " must not be negative, got " + amount);
            }
        });
        cpuMillis = amounts.getOrDefault(CPU, 0L);
        memoryBytes = amounts.getOrDefault(MEMORY, 0L);
        long devices = 0;
        for (String name : GPUS) {
            devices += amounts.getOrDefault(name, 0L);
        }
        gpus = devices;
        hash = this.amounts.hashCode();
    }

    public static Resources of(Map<String, Long> amounts) {
        return new Resources(amounts);
    }

    public static Resources of(long cpuMillis, long memoryBytes) {
        return new Resources(Map.of(CPU, cpuMillis, MEMORY, memoryBytes));
    }

    /** From Kubernetes quantities, such as {@code of("500m", "1Gi")}. */
    public static Resources of(String cpu, String memory) {
        return of(Quantities.parse(CPU, cpu), Quantities.parse(MEMORY, memory));
    }

    public long cpuMillis() {
        return cpuMillis;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    /** GPUs of every vendor. */
    public long gpus() {
        return gpus;
    }

    public long get(String name) {
        return amounts.getOrDefault(name, 0L);
    }

    /** Whether the resource is listed, even at 0. */
    public boolean has(String name) {
        return amounts.containsKey(name);
    }

    /** The listed resources, in order of name. */
    public Map<String, Long> asMap() {
        return amounts;
    }

    public Resources with(String name, long amount) {
        return overriddenBy(new Resources(Map.of(name, amount)));
    }

    /** These amounts, except for the resources that {@code other} lists. */
    public Resources overriddenBy(Resources other) {
        return merge(other, (mine, theirs) -> theirs);
    }

    /** Adds per resource, stopping at {@link Long#MAX_VALUE}. */
    public Resources plus(Resources other) {
        return merge(other, (mine, theirs) -> mine + theirs < 0 ? Long.MAX_VALUE : mine + theirs);
    }

    /** The larger amount of each resource. */
    public Resources max(Resources other) {
        return merge(other, Math::max);
    }

    /** Multiplies per resource, stopping at {@link Long#MAX_VALUE}. */
    public Resources times(long factor) {
        Map<String, Long> product = new TreeMap<>(amounts);
        product.replaceAll(
                (name, amount) -> factor > 0 && amount > Long.MAX_VALUE / factor ? Long.MAX_VALUE : amount * factor);
        return new Resources(product);
    }

    private Resources merge(Resources other, BiFunction<Long, Long, Long> combine) {
        if (amounts.isEmpty() || other.amounts.isEmpty()) {
            return amounts.isEmpty() ? other : this;
        }
        Map<String, Long> merged = new TreeMap<>(amounts);
        other.amounts.forEach((name, amount) -> merged.merge(name, amount, combine));
        return new Resources(merged);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resources resources && hash == resources.hash && amounts.equals(resources.amounts);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        amounts.forEach((name, amount) -> text.add(name + ": " + Quantities.format(name, amount)));
        return text.toString();
    }
}
