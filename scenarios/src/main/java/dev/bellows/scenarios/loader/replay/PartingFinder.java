package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds where recorded and simulated nodes first differ for long, and what may have caused it. */
final class PartingFinder {
    /** One group's nodes; it has no name if they are in none. */
    record Sides(Optional<String> group, NodeCounts recorded, NodeCounts simulated) {
        int surplus(long second) {
            return simulated.at(second) - recorded.at(second);
        }
    }

    /** A shorter difference is one of timing: a boot, a loop, a scrape. A short span allows a tenth of itself. */
    private static final long LASTING_SECONDS = 600;

    /** In a large group, chance alone moves a few nodes. */
    private static final double TOLERATED_SHARE = 0.05;

    private final RecordedRun run;
    private final Simulation simulation;
    private final List<Sides> groups;
    private final long lasting;

    PartingFinder(RecordedRun run, Simulation simulation, List<Sides> groups) {
        this.run = run;
        this.simulation = simulation;
        this.groups = groups;
        lasting = Math.max(2 * run.step().toSeconds(), Math.min(LASTING_SECONDS, simulation.durationSeconds() / 10));
    }

    Optional<Backtest.Parting> first() {
        return groups.stream()
                .flatMap(sides -> firstOf(sides).stream())
                .min(Comparator.comparingLong(Backtest.Parting::atSeconds));
    }

    private Optional<Backtest.Parting> firstOf(Sides sides) {
        Set<Long> moments = new TreeSet<>(sides.recorded().changes());
        moments.addAll(sides.simulated().changes());
        moments.add(simulation.durationSeconds());
        long since = 0;
        int direction = 0;
        for (long moment : moments) {
            if (direction != 0 && moment - since > lasting) {
                return Optional.of(new Backtest.Parting(
                        since,
                        sides.group(),
                        sides.recorded().at(since),
                        sides.simulated().at(since),
                        causes(sides, since)));
            }
            int surplus = sides.surplus(moment);
            int now = Math.abs(surplus) > TOLERATED_SHARE * sides.recorded().at(moment) ? Integer.signum(surplus) : 0;
            if (now != direction) {
                direction = now;
                since = moment;
            }
        }
        return Optional.empty();
    }

    private List<String> causes(Sides sides, long at) {
        List<String> causes = new ArrayList<>();
        if (run.gaps().stream().anyMatch(gap -> gap.from() <= at + lasting && at - lasting <= gap.to())) {
            causes.add("nothing was scraped around then, so the demand is not known");
        }
        int recorded = sides.recorded().at(at + lasting);
        for (NodeGroup group : run.cluster().nodeGroups()) {
            if (sides.group().equals(Optional.of(group.name()))
                    && (recorded > group.maxSize() || recorded < group.minSize())) {
                causes.add("the group had " + recorded + " nodes, outside the input's minSize of " + group.minSize()
                        + " and maxSize of " + group.maxSize());
            }
        }
        groups.stream()
                .filter(other -> other.group().isPresent()
                        && other.surplus(at + lasting) * (long) sides.surplus(at) < 0
                        && other.surplus(at - lasting) == 0)
                .findFirst()
                .flatMap(Sides::group)
                .ifPresent(
                        other -> causes.add(
                                other
                                        + " differs the other way, so another group was chosen: by chance, another expander, or a lack of capacity"));
        if (causes.isEmpty()) {
            causes.add(movement(sides, at));
        }
        // A pod without a node can only make the simulated side smaller, and is no reason for it to remove a node.
        boolean recordedGrew = sides.recorded().at(at) > sides.recorded().at(at - 1);
        if (sides.surplus(at) < 0 && recordedGrew && !simulation.unschedulable().isEmpty()) {
            causes.add("some simulated pods fit no node group of the input");
        }
        causes.addAll(run.generalCauses());
        return causes;
    }

    /** What it suggests that one side moved and the other did not. */
    private String movement(Sides sides, long at) {
        if (sides.group().isEmpty()) {
            return "these nodes are in no node group or NodePool of the input, so nothing scales them";
        }
        int recordedChange = sides.recorded().at(at) - sides.recorded().at(at - 1);
        if (sides.surplus(at) < 0) {
            return recordedChange > 0
                    ? "the cluster added nodes that the recorded demand does not need: for an upgrade, pods that the history lacks, or by hand"
                    : "the cluster kept nodes that the simulation removed: its scale-down settings may differ from the input's, or pods held it up";
        }
        if (recordedChange < 0) {
            return "the cluster lost nodes that the simulation kept: by other scale-down settings, pods that lay otherwise, an interruption, or by hand";
        }
        return at <= LASTING_SECONDS
                ? "the first pods did not all fit the first nodes: some were pending then, or the input has other DaemonSets or constraints than they had"
                : "the simulation added nodes that the cluster did not: its pods may have been packed tighter, or left pending for lack of capacity or quota";
    }
}
