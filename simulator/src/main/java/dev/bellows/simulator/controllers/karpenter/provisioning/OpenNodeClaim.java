package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.decision.Misfit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A NodeClaim that a pass is still filling. Its options only shrink. */
final class OpenNodeClaim extends PodDestination {
    private static final int MAX_INSTANCE_TYPES = 600;

    final long[] options;

    private final PoolTemplate template;
    private final boolean bestEffortMinValues;
    private Map<String, Integer> minValues;
    private long[] requested;

    /** The options with room for one more pod of {@link #fittingFor}. The queue brings like pods one after another. */
    private final long[] fitting;

    private ResourceNumbers.@Nullable Requests fittingFor;
    private boolean anyFitting;

    /** The options that would be left by the pod that was last tried. */
    private final long[] surviving;

    OpenNodeClaim(int number, PoolTemplate template, long[] options, boolean bestEffortMinValues) {
        super(-number - 1, template.taints(), template.requirements, template.daemonPorts);
        this.template = template;
        this.options = options;
        this.bestEffortMinValues = bestEffortMinValues;
        minValues = template.minValues;
        requested = template.overhead.clone();
        fitting = new long[options.length];
        surviving = new long[options.length];
    }

    /** Whether some option has room, whatever else the pod asks. */
    boolean hasRoomFor(ResourceNumbers.Requests requests) {
        if (fittingFor != requests) {
            fittingFor = requests;
            anyFitting = true;
            for (int i = 0; i < requests.resources.length && anyFitting; i++) {
                int resource = requests.resources[i];
                long total = ResourceNumbers.amount(requested, resource) + requests.amounts[i];
                anyFitting = TypeSets.intersect(
                        i == 0 ? options : fitting,
                        template.allocatable(resource).atLeast(total),
                        fitting);
            }
        }
        return anyFitting;
    }

    @Override
    boolean hasHostnameIn(ValueSet hostnames) {
        return hostnames.complement();
    }

    @Override
    boolean holds(KarpenterPod pod, PlaceRequirements narrowed) {
        return hasRoomFor(pod.requests)
                && TypeSets.intersect(fitting, narrowed.launchable(), surviving)
                && (minValues.isEmpty() || lowersMinValues() || keepsMinValues());
    }

    private boolean lowersMinValues() {
        return bestEffortMinValues && placed.isEmpty();
    }

    private boolean keepsMinValues() {
        return (!placed.isEmpty() && Arrays.equals(surviving, options))
                || template.index.unmetMinValues(surviving, minValues).isEmpty();
    }

    @Override
    void add(KarpenterPod pod, int position, PlaceRequirements narrowed) {
        if (lowersMinValues()) {
            minValues = new TreeMap<>(minValues);
            minValues.replaceAll((key, least) -> template.index.distinctValues(surviving, key, least));
        }
        super.add(pod, position, narrowed);
        System.arraycopy(surviving, 0, options, 0, options.length);
        requested = pod.requests.addTo(requested, 1);
        fittingFor = null;
    }

    /**
     * Karpenter drops a NodeClaim whose cut to 600 types breaks its {@code minValues}, and a provider that cuts further
     * fails every launch of one.
     */
    Optional<Misfit> brokenByCut() {
        if (minValues.isEmpty() || bestEffortMinValues) {
            return Optional.empty();
        }
        int limit = Math.min(
                MAX_INSTANCE_TYPES, template.pool.template().nodeClass().maxLaunchTypes());
        InstanceTypeIndex index = template.index;
        long[] sent = index.none();
        index.cheapestFirst(options, requirements.requirements(), limit)
                .forEach(type -> TypeSets.add(sent, index.positionOf(type)));
        return index.unmetMinValues(sent, minValues)
                .map(few -> new Misfit.TooFewValuesAmongCheapest(few.key(), few.minValues(), few.found(), limit));
    }

    String poolName() {
        return template.pool.name();
    }

    NewNodeClaim finish(List<PodsToPlace> pods) {
        Requirements all = requirements.requirements();
        List<InstanceType> types = template.index.cheapestFirst(options, all, MAX_INSTANCE_TYPES);
        return new NewNodeClaim(template.pool, all, minValues, pods, types, template.index);
    }
}
