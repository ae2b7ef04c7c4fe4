package dev.bellows.cli.view.simulate;

import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The nodes that are paid for and belong to none of a simulation's groups, which its series does not count. */
final class UngroupedNodes {
    private UngroupedNodes() {}

    /** Their mean number in each step of the series; absent if there are none. */
    static Optional<Curve> curve(Simulation simulation) {
        Set<String> groups =
                simulation.nodeGroups().stream().map(Simulation.Group::name).collect(Collectors.toSet());
        List<NodeLife> nodes = simulation.nodes().stream()
                .filter(node -> node.nodeGroup().filter(groups::contains).isEmpty())
                .toList();
        if (nodes.isEmpty()) {
            return Optional.empty();
        }
        long step = simulation.series().stepSeconds();
        long[] nodeSeconds = new long[simulation.series().samples().size()];
        for (NodeLife node : nodes) {
            long from = Math.max(0, node.requestedAt());
            for (int index = (int) (from / step);
                    index < nodeSeconds.length && index * step < node.endedAt();
                    index++) {
                nodeSeconds[index] += Math.min(node.endedAt(), (index + 1) * step) - Math.max(from, index * step);
            }
        }
        return Optional.of(Curve.of(
                nodeSeconds.length,
                index -> (double) nodeSeconds[index] / Math.min(step, simulation.durationSeconds() - index * step)));
    }
}
