package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;

/** A NodeClaim that a pass asks for. Immutable. */
public final class NewNodeClaim {
    private final NodePool nodePool;
    private final Requirements requirements;
    private final Map<String, Integer> minValues;
    private final List<PodsToPlace> pods;
    private final List<InstanceType> instanceTypes;
    private final InstanceTypeIndex index;

    NewNodeClaim(
            NodePool nodePool,
            Requirements requirements,
            Map<String, Integer> minValues,
            List<PodsToPlace> pods,
            List<InstanceType> instanceTypes,
            InstanceTypeIndex index) {
        this.nodePool = nodePool;
        this.requirements = requirements;
        this.minValues = minValues;
        this.pods = pods;
        this.instanceTypes = instanceTypes;
        this.index = index;
    }

    public NodePool nodePool() {
        return nodePool;
    }

    /** The pool's, as its pods have narrowed them. */
    public Requirements requirements() {
        return requirements;
    }

    public List<PodsToPlace> pods() {
        return pods;
    }

    /** Its options, by their cheapest available offering within the requirements; at most 600. */
    public List<InstanceType> instanceTypes() {
        return instanceTypes;
    }

    /** Those of the type's offerings that are available and within the requirements. */
    public List<InstanceOffering> offerings(InstanceType type) {
        return index.offerings(type, requirements);
    }

    /** For each type that has such offerings, the dearest that a launch could get: of the spot ones if there are any. */
    public Map<InstanceType, InstanceOffering> dearestOfferings() {
        return index.dearestOfferings(requirements);
    }

    /** The same with fewer options. */
    public NewNodeClaim withInstanceTypes(List<InstanceType> types) {
        return new NewNodeClaim(nodePool, requirements, minValues, pods, List.copyOf(types), index);
    }

    /** The same, held to one value of a label. Its options and their order stay. */
    public NewNodeClaim requiring(String key, String value) {
        Requirements narrowed = requirements.and(Requirements.of(key, ValueSet.of(value)));
        return new NewNodeClaim(nodePool, narrowed, minValues, pods, instanceTypes, index);
    }

    /** How many of its first options meet every {@code minValues}: 0 without any, and absent if all together do not. */
    public OptionalInt typesNeededForMinValues() {
        int needed = 0;
        for (Map.Entry<String, Integer> wanted : minValues.entrySet()) {
            Set<String> seen = new HashSet<>();
            int taken = 0;
            while (seen.size() < wanted.getValue()) {
                if (taken == instanceTypes.size()) {
                    return OptionalInt.empty();
                }
                seen.addAll(InstanceTypeIndex.valuesOf(instanceTypes.get(taken++), wanted.getKey()));
            }
            needed = Math.max(needed, taken);
        }
        return OptionalInt.of(needed);
    }

    /** What the cloud starts; absent if no option has an offering. */
    public Optional<MachineLaunch> launch(SplittableRandom random) {
        return launch((type, offering) -> false, random);
    }

    /**
     * As {@link #launch(SplittableRandom)}, in a cloud that has run out of more than Karpenter knows.
     *
     * @param runOut asked about each offering of the request, cheapest first, until one has not
     */
    public Optional<MachineLaunch> launch(BiPredicate<InstanceType, InstanceOffering> runOut, SplittableRandom random) {
        return FleetRequest.launch(this, index, runOut, random);
    }
}
