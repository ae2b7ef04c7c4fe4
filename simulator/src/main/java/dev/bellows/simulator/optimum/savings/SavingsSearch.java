package dev.bellows.simulator.optimum.savings;

import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.Saving;
import dev.bellows.simulator.plan.SettledCluster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tries the most promising sets of fixes. The budget counts work and not time, so the same input gives the same savings. */
public final class SavingsSearch {
    /** Runs the scenario with an input in place of its own. */
    public interface Runner {
        Plan plan(FixableInput input);

        SettledCluster settle(FixableInput input);
    }

    private static final int MAX_RUNS = 16;

    /** About half a second, in the units of a plan's work. */
    private static final long BUDGET = 100_000;

    /** Karpenter's plan tries each node's removal with a scheduling pass of its own. */
    private static final int KARPENTER_WEIGHT = 3;

    private static final int MIN_SETTLED_RUNS = 4;
    private static final double ROUNDING = 1e-9;

    /** What a run ends with. Only the difference between two {@code hourlyCost}s means anything. */
    private record Outcome(
            List<String> removed, OptionalDouble hourlyCost, OptionalDouble monthlyCost, int unschedulable) {}

    private final FixableInput input;
    private final Plan plan;
    private final Runner runner;
    private final Map<Ref, List<Integer>> podsByWorkload;
    private final Set<String> settledNodes = new HashSet<>();
    private final Map<List<Saving.Fix>, Optional<Saving>> tried = new HashMap<>();
    private @Nullable Outcome settledAsItIs;
    private long runsLeft;

    private SavingsSearch(FixableInput input, Plan plan, long work, Runner runner) {
        this.input = input;
        this.plan = plan;
        this.runner = runner;
        podsByWorkload = PodFixes.index(input.cluster());
        runsLeft = BUDGET / Math.max(1, work * (plan.karpenter().isPresent() ? KARPENTER_WEIGHT : 1));
        // Settling takes up to a plan for each node.
        long settledRuns = BUDGET / Math.max(1, work * plan.nodes().size());
        if (plan.karpenter().isPresent() && settledRuns >= MIN_SETTLED_RUNS) {
            plan.karpenter().get().staying().forEach(stay -> settledNodes.add(stay.node()));
            runsLeft = settledRuns;
        }
        runsLeft = Math.max(1, Math.min(MAX_RUNS, runsLeft));
    }

    /**
     * The savings that were proven, the largest first. Nothing is run where nothing fixable holds a node.
     *
     * @param work what the plan took: about one for each pod
     */
    public static List<Saving> find(
            FixableInput input, Plan plan, long work, boolean thresholdCanChange, Runner runner) {
        List<List<NodeVerdict>> candidates = HeldNodes.candidates(plan, thresholdCanChange);
        return candidates.isEmpty() ? List.of() : new SavingsSearch(input, plan, work, runner).prove(candidates);
    }

    private List<Saving> prove(List<List<NodeVerdict>> candidates) {
        List<Saving> proven = new ArrayList<>();
        for (List<NodeVerdict> held : candidates) {
            run(held).map(saving -> narrowed(held, saving)).ifPresent(proven::add);
        }
        proven.sort(Comparator.comparingDouble((Saving saving) -> -rounded(saving))
                .thenComparingInt(saving -> -saving.nodes().size())
                // A threshold changes what happens to every node, so it is the second choice.
                .thenComparing(saving -> saving.fixes().stream().anyMatch(fix -> fix.kind() == Saving.Kind.THRESHOLD))
                .thenComparingInt(saving -> saving.fixes().size()));
        List<Saving> kept = new ArrayList<>();
        for (Saving saving : proven) {
            if (kept.stream().noneMatch(better -> saving.fixes().containsAll(better.fixes()))) {
                kept.add(saving);
            }
        }
        return List.copyOf(kept);
    }

    /** Without the fixes for nodes that stayed after all, if that saves as much. */
    private Saving narrowed(List<NodeVerdict> held, Saving saving) {
        Set<String> freed = new HashSet<>(saving.nodes());
        return run(held.stream().filter(node -> freed.contains(node.name())).toList())
                .filter(fewer ->
                        rounded(fewer) >= rounded(saving) && fewer.nodes().size() >= freed.size())
                .orElse(saving);
    }

    private static double rounded(Saving saving) {
        return Math.rint(saving.hourlySaving().orElse(0) / ROUNDING);
    }

    private Optional<Saving> run(List<NodeVerdict> held) {
        if (runsLeft <= 0) {
            return Optional.empty();
        }
        FixSet set = new FixSet(input, plan, podsByWorkload, held);
        return set.fixes().isEmpty() ? Optional.empty() : tried.computeIfAbsent(set.fixes(), unused -> run(held, set));
    }

    private Optional<Saving> run(List<NodeVerdict> held, FixSet set) {
        runsLeft--;
        boolean settles = held.stream().anyMatch(node -> settledNodes.contains(node.name()));
        Outcome before = settles ? settledAsItIs() : outcome(plan);
        Outcome after = settles ? outcome(runner.settle(set.applied())) : outcome(runner.plan(set.applied()));
        Set<String> freed = new LinkedHashSet<>(after.removed());
        before.removed().forEach(freed::remove);
        OptionalDouble saving = less(before.hourlyCost(), after.hourlyCost());
        boolean saves = saving.isPresent()
                ? saving.getAsDouble() > ROUNDING
                : after.removed().size() > before.removed().size();
        // Where only other nodes go, the fixes have but changed the draws.
        boolean holds = saves
                && after.unschedulable() <= before.unschedulable()
                && held.stream().anyMatch(node -> freed.contains(node.name()));
        return holds
                ? Optional.of(new Saving(
                        set.fixes(),
                        settles
                                ? List.copyOf(freed)
                                : net(
                                        freed,
                                        held,
                                        after.removed().size()
                                                - before.removed().size()),
                        saving,
                        less(before.monthlyCost(), after.monthlyCost()),
                        settles))
                : Optional.empty();
    }

    /** A node that goes in the place of another, which then stays, is no gain. The held ones count first. */
    private static List<String> net(Set<String> freed, List<NodeVerdict> held, int gained) {
        Set<String> names = held.stream().map(NodeVerdict::name).collect(Collectors.toSet());
        Set<String> counted = freed.stream()
                .sorted(Comparator.comparing(node -> !names.contains(node)))
                .limit(Math.max(1, gained))
                .collect(Collectors.toSet());
        return freed.stream().filter(counted::contains).toList();
    }

    private Outcome settledAsItIs() {
        if (settledAsItIs == null) {
            settledAsItIs = outcome(runner.settle(input));
        }
        return settledAsItIs;
    }

    private static Outcome outcome(Plan plan) {
        return new Outcome(
                plan.nodes().stream()
                        .filter(NodeVerdict::removable)
                        .map(NodeVerdict::name)
                        .toList(),
                less(plan.cost().hourlyAdded(), plan.cost().hourlyRemovable()),
                less(plan.cost().monthly().added(), plan.cost().monthly().removable()),
                unschedulable(plan));
    }

    private static Outcome outcome(SettledCluster settled) {
        return new Outcome(
                settled.removedNodes(), settled.hourlyCost(), settled.monthlyCost(), unschedulable(settled.plan()));
    }

    private static OptionalDouble less(OptionalDouble amount, OptionalDouble taken) {
        return new Bill().add(amount).addNodes(taken, -1).total();
    }

    private static int unschedulable(Plan plan) {
        return plan.unschedulable().stream().mapToInt(Unschedulable::pods).sum();
    }
}
