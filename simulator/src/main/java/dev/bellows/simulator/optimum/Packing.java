package dev.bellows.simulator.optimum;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Ref;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The cheapest nodes that were found for a cluster's pods, all placed afresh.
 *
 * @param hourlyCost what is billed for them, with commitments; {@code nodes} and {@code hourlyKept} have their own prices
 * @param monthlyCost a month of that, within the monthly caps
 * @param lowerBound an hourly cost that no placement of the same pods on the same candidates can beat
 * @param nodes by node group, in the input's order
 * @param unplaced the pods that are in neither figure, in order of workload
 * @param keptNodes the nodes outside the groups, which stay with their pods
 * @param hourlyKept what those cost; it is part of both figures
 */
public record Packing(
        double hourlyCost,
        double monthlyCost,
        double lowerBound,
        List<Nodes> nodes,
        List<Unplaced> unplaced,
        List<Diagnostic> diagnostics,
        int keptNodes,
        double hourlyKept) {
    /**
     * Some nodes that hold the same.
     *
     * @param zone present if the group has zones
     * @param pods on each of them, without those that are part of a node, by workload
     */
    public record Nodes(
            String nodeGroup, Optional<String> zone, int count, double hourlyPrice, Map<Ref, Integer> pods) {
        public Nodes {
            pods = Collections.unmodifiableMap(new LinkedHashMap<>(pods));
        }
    }

    /** Pods for which no place was found, and why. */
    public record Unplaced(Ref workload, int pods, String reason) {}

    public Packing {
        nodes = List.copyOf(nodes);
        unplaced = List.copyOf(unplaced);
        diagnostics = List.copyOf(diagnostics);
    }

    /** This packing with the lower of its bound and another, which is for fewer pods or more machines. */
    @Internal
    public Packing withBoundAtMost(double bound) {
        return new Packing(
                hourlyCost,
                monthlyCost,
                Math.min(lowerBound, bound),
                nodes,
                unplaced,
                diagnostics,
                keptNodes,
                hourlyKept);
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }
}
