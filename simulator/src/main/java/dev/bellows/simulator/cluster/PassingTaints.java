package dev.bellows.simulator.cluster;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The taints that say something about one node at one time, and that the autoscaler leaves off a group's template. */
final class PassingTaints {
    private static final Set<String> KEYS = Set.of(
            LiveCluster.TO_BE_DELETED.key(),
            "DeletionCandidateOfClusterAutoscaler",
            "node.kubernetes.io/not-ready",
            "node.kubernetes.io/unreachable",
            "node.kubernetes.io/unschedulable",
            "node.kubernetes.io/memory-pressure",
            "node.kubernetes.io/disk-pressure",
            "node.kubernetes.io/network-unavailable",
            "node.kubernetes.io/pid-pressure",
            "node.cloudprovider.kubernetes.io/uninitialized",
            "node.cloudprovider.kubernetes.io/shutdown",
            "cloud.google.com/impending-node-termination",
            "NodeWithImpairedVolumes");

    private final Set<String> keys = new HashSet<>(KEYS);
    private final List<String> prefixes = new ArrayList<>(List.of(
            "ignore-taint.cluster-autoscaler.kubernetes.io/",
            "startup-taint.cluster-autoscaler.kubernetes.io/",
            "status-taint.cluster-autoscaler.kubernetes.io/"));

    PassingTaints(AutoscalerSettings settings) {
        keys.addAll(settings.get(Flag.STARTUP_TAINT));
        keys.addAll(settings.get(Flag.STATUS_TAINT));
        keys.addAll(settings.get(Flag.IGNORE_TAINT));
        prefixes.addAll(settings.get(Flag.STARTUP_TAINT_PREFIX));
    }

    NodeSpec without(NodeSpec spec) {
        if (spec.taints().isEmpty()) {
            return spec;
        }
        List<Taint> lasting = spec.taints().stream()
                .filter(taint ->
                        !keys.contains(taint.key()) && prefixes.stream().noneMatch(taint.key()::startsWith))
                .toList();
        return spec.toBuilder().taints(lasting).build();
    }
}
