package dev.bellows.simulator.decision;

import java.util.Optional;

/**
 * What scale-down makes of one existing node.
 *
 * @param pod the pod that holds the node, as {@code namespace/name}
 * @param utilization the share that is compared with the threshold
 * @param detail the verdict in words, with its numbers
 * @param removable whether it is unneeded and can also go without taking its group or the cluster below a minimum,
 *     once the removable nodes judged before it have gone
 */
public record NodeVerdict(
        String name,
        Optional<String> nodeGroup,
        Verdict verdict,
        Optional<String> pod,
        double utilization,
        String detail,
        boolean removable) {}
