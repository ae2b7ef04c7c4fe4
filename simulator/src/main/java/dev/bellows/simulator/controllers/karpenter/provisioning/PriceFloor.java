package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A price that no NodeClaim for some pods can go below, found without a pass. */
public final class PriceFloor {
    private static final Requirements NOT_SPOT =
            Requirements.of(KarpenterLabels.CAPACITY_TYPE, ValueSet.notIn(List.of(KarpenterLabels.SPOT)));

    private final Provisioner provisioner;
    private final Map<CompiledShape, Requirements> certain = new HashMap<>();

    public PriceFloor(Provisioner provisioner) {
        this.provisioner = provisioner;
    }

    /** The same instance for as long as the pools, their DaemonSets and the offerings stay the same. */
    public Object offers() {
        return provisioner.currentTemplates();
    }

    /**
     * Infinite if no pool has such a machine.
     *
     * @param shapes the NodeClaim holds a pod of each
     * @param cpuMillis what all its pods request, at least
     */
    public double of(List<CompiledShape> shapes, long cpuMillis, long memoryBytes, boolean mayBeSpot) {
        double least = Double.POSITIVE_INFINITY;
        for (PoolTemplate pool : provisioner.currentTemplates().ready()) {
            PlaceRequirements narrowed = mayBeSpot ? pool.requirements : pool.requirements.with(NOT_SPOT);
            for (int i = 0; i < shapes.size() && narrowed != null; i++) {
                narrowed = narrow(pool, narrowed, shapes.get(i));
            }
            if (narrowed != null) {
                least = Math.min(least, cheapest(pool, narrowed, cpuMillis, memoryBytes));
            }
        }
        return least;
    }

    private @Nullable PlaceRequirements narrow(PoolTemplate pool, PlaceRequirements soFar, CompiledShape shape) {
        if (!PodRequirements.toleratesHardTaints(shape.spec(), pool.taints())) {
            return null;
        }
        Requirements wanted = certainOf(shape);
        PlaceRequirements narrowed = soFar.with(wanted);
        // Another pod's requirements may yet give the NodeClaim a label that it lacks.
        return narrowed == null && soFar.requirements().overlaps(wanted) ? soFar : narrowed;
    }

    /** The requirements of a pod that no relaxing drops, and that list their values, so that a missing label fails them. */
    public Requirements certainOf(CompiledShape shape) {
        return certain.computeIfAbsent(shape, unused -> listedRequirements(shape.spec()));
    }

    private static Requirements listedRequirements(PodShape pod) {
        List<Requirements> terms = PodRequirements.terms(pod);
        Requirements all = terms.size() == 1 ? terms.get(0) : Requirements.ofLabels(pod.nodeSelector());
        Requirements listed = all.without(Labels.HOSTNAME);
        for (Map.Entry<String, ValueSet> each : all.asMap().entrySet()) {
            if (each.getValue().complement() || each.getValue().isEmpty()) {
                listed = listed.without(each.getKey());
            }
        }
        return listed;
    }

    private static double cheapest(PoolTemplate pool, PlaceRequirements narrowed, long cpuMillis, long memoryBytes) {
        long[] options = pool.options.clone();
        TypeSets.intersect(options, withRoom(pool, ResourceNumbers.CPU, cpuMillis), options);
        TypeSets.intersect(options, withRoom(pool, ResourceNumbers.MEMORY, memoryBytes), options);
        TypeSets.intersect(options, narrowed.launchable(), options);
        double least = Double.POSITIVE_INFINITY;
        for (InstanceType type : pool.index.cheapestFirst(options, narrowed.requirements(), 1)) {
            for (InstanceOffering offering : pool.index.offerings(type, narrowed.requirements())) {
                least = Math.min(least, offering.hourlyPrice());
            }
        }
        return least;
    }

    private static long[] withRoom(PoolTemplate pool, int resource, long amount) {
        return pool.allocatable(resource).atLeast(pool.overhead[resource] + amount);
    }
}
