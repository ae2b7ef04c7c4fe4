package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** How one platform sets up a node, where the group says nothing else. Amounts are millicores and bytes. */
public sealed interface NodeDefaults
        permits EksNodes, GkeNodes, AksNodes, DigitalOceanNodes, OpenShiftNodes, SelfHostedNodes {
    default long podSlots(MachineType type, NodeSettings settings) {
        return NodeSpec.DEFAULT_POD_SLOTS;
    }

    /** The size of the disk that is ordered; absent where there is no usual one. */
    OptionalLong diskBytes(NodeSettings settings);

    /** What is left of a disk as the kubelet's file system. */
    default long fileSystemBytes(long diskBytes) {
        return diskBytes;
    }

    Resources kubeReserved(MachineType type, NodeSettings settings, long podSlots, long diskBytes);

    /** Those that follow from the machine and how it is bought. */
    Map<String, String> labels(MachineType type, NodeSettings settings);

    /** Those that the platform puts on a node like this one. */
    default List<Taint> taints(NodeSpec node) {
        return List.of();
    }
}
