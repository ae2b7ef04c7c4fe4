package dev.bellows.simulator.decision;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What scale-down makes of one existing node.
 *
 * @param pod the pod that holds the node, as {@code namespace/name}
 * @param utilization the share that is compared with the threshold
 * @param detail the verdict in words, with its numbers
 * @param removable whether it is unneeded and can also go without taking its group or the cluster below a minimum,
 *     once the removable nodes judged before it have gone
 * @param hourlyPrice absent if it is not known
 * @param blockers all that hold it, the one behind its verdict first; none if it is removable
 */
public record NodeVerdict(
        String name,
        Optional<String> nodeGroup,
        Verdict verdict,
        Optional<String> pod,
        double utilization,
        String detail,
        boolean removable,
        OptionalDouble hourlyPrice,
        List<Blocker> blockers) {
    public NodeVerdict {
        blockers = List.copyOf(blockers);
    }
}
