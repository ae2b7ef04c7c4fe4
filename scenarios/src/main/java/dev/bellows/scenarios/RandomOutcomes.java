package dev.bellows.scenarios;

import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tries what else the autoscaler's random draws could lead to: the tied options first, and then further seeds. The
 * budgets count work and not time, so the same input gives the same outcomes. A Scenario that states its seed has none.
 */
@Internal
public final class RandomOutcomes {
    private static final int MAX_SEEDS = 32;

    /** Without a tie or a gate, the search ends if so many seeds agree with the plan. */
    private static final int PROBE_SEEDS = 3;

    /** In the units of {@link #work(Plan)}, of which a second does some 200,000. */
    private static final long PROBE_BUDGET = 10_000;

    private static final long RANGE_BUDGET = 50_000;
    private static final long GATE_BUDGET = 1_000_000;

    /** In the units of {@link #work(Simulation)}. */
    private static final long SIMULATION_BUDGET = 2_000_000;

    private static final int MAX_SIMULATIONS = 8;
    private static final int WORK_PER_NODE = 5;
    private static final int WORK_PER_ESTIMATE = 10;

    private RandomOutcomes() {}

    /** The few that show whether the plan has a wide range. A large plan gets none. */
    public static List<RandomOutcome<Plan>> forRange(Scenario scenario, Plan plan) {
        if (isPinned(scenario) || plan.pods().pending() == 0) {
            return List.of();
        }
        List<TieBreak> ties = tieBreaks(plan.rounds());
        if (ties.isEmpty()
                && plans(scenario, ties, Math.min(PROBE_SEEDS, PROBE_BUDGET / work(plan))).stream()
                        .allMatch(other -> agree(plan, other.result()))) {
            return List.of();
        }
        return plans(scenario, ties, RANGE_BUDGET / work(plan));
    }

    /** As many as a gate can wait for, and at least one. */
    public static List<RandomOutcome<Plan>> forGates(Scenario scenario, Plan plan) {
        return isPinned(scenario) || plan.pods().pending() == 0
                ? List.of()
                : plans(scenario, tieBreaks(plan.rounds()), Math.max(1, GATE_BUDGET / work(plan)));
    }

    /** The scenarios to simulate, with ties drawn otherwise. Another seed would also be another demand, so none is tried. */
    public static List<RandomOutcome<Scenario>> forGates(Scenario scenario, Simulation simulation) {
        if (isPinned(scenario)) {
            return List.of();
        }
        List<Round> rounds = simulation.changes().stream()
                .flatMap(change -> change.round().stream())
                .toList();
        return tieBreaks(rounds).stream()
                .limit(Math.max(1, Math.min(MAX_SIMULATIONS, SIMULATION_BUDGET / work(simulation))))
                .map(tie -> new RandomOutcome<>(tie.draw(), scenario.breakingTies(tie)))
                .toList();
    }

    private static boolean isPinned(Scenario scenario) {
        return scenario.inputs().spec().flatMap(ScenarioSpec::seed).isPresent();
    }

    /** The dearest comes first, as a small budget may allow no other. */
    private static List<TieBreak> tieBreaks(List<Round> rounds) {
        List<TieBreak> byGroup = rounds.stream()
                .filter(round -> round.tied().size() > 1)
                .flatMap(round -> round.tied().stream())
                .distinct()
                .map(TieBreak::towards)
                .toList();
        return byGroup.isEmpty()
                ? byGroup
                : Stream.concat(Stream.of(TieBreak.DEAREST, TieBreak.CHEAPEST), byGroup.stream())
                        .toList();
    }

    private static List<RandomOutcome<Plan>> plans(Scenario scenario, List<TieBreak> ties, long maxPlans) {
        List<RandomOutcome<Plan>> outcomes = new ArrayList<>();
        ties.stream().limit(maxPlans).forEach(tie -> outcomes.add(plan(tie.draw(), scenario.breakingTies(tie))));
        for (int step = 1; step <= MAX_SEEDS && outcomes.size() < maxPlans; step++) {
            long seed = scenario.seed() + step;
            outcomes.add(plan("the seed is " + seed, scenario.withSeed(seed)));
        }
        return outcomes;
    }

    private static RandomOutcome<Plan> plan(String draw, Scenario scenario) {
        return new RandomOutcome<>(draw, scenario.inputs().planWithoutBurstCheck(scenario.timeline(), scenario.seed()));
    }

    private static boolean agree(Plan one, Plan other) {
        return one.nodeGroups().equals(other.nodeGroups())
                && one.unschedulable().equals(other.unschedulable());
    }

    /** Every round packs the pending pods again, and then estimates each group. */
    static long work(Plan plan) {
        long perRound = plan.pods().pending()
                + plan.loads().size()
                + (long) WORK_PER_ESTIMATE * plan.nodeGroups().size();
        long estimated = plan.rounds().stream()
                .flatMap(round -> round.options().stream())
                .mapToLong(Round.Option::podCount)
                .sum();
        return plan.pods().total()
                + (long) WORK_PER_NODE * plan.loads().size()
                + (plan.rounds().size() + 1) * perRound
                + estimated;
    }

    private static long work(Simulation simulation) {
        long minutes = simulation.durationSeconds() / 60 + 1;
        return simulation.pods().created()
                + (long) WORK_PER_NODE * simulation.nodes().size()
                + minutes * (simulation.workloads().size() + 1);
    }
}
