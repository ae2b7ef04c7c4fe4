package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one provider makes machines under the settings of one node class. Equal values make equal machines. */
sealed interface ProviderMachines permits Ec2Machines, AksMachines {
    /**
     * A type before it is offered anywhere.
     *
     * @param overhead what the kubelet keeps from pods
     */
    record TypeShape(Map<String, String> labels, Resources capacity, Resources overhead) {
        Resources allocatable() {
            Map<String, Long> left = new HashMap<>(capacity.asMap());
            left.replaceAll((resource, amount) -> Math.max(0, amount - overhead.get(resource)));
            return Resources.of(left);
        }
    }

    /** Absent for a type that the provider never launches. */
    Optional<TypeShape> shapeOf(MachineType type);

    /** Those beside the zone and the capacity type. */
    Map<String, String> offeringLabels(String zone, String zoneId, boolean spot);

    /** The types with the provider's rules for a launch. */
    NodeClass nodeClass(List<InstanceType> types);
}
