package dev.bellows.scenarios.study;

import dev.bellows.scenarios.Payers;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.SettledCluster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One side of a change on each seed. Several threads may run different seeds at once. */
final class SideRuns {
    /** What is kept of one seed. */
    record SeedOutcome(
            OptionalDouble hourlyCost,
            Map<String, Double> groupNodes,
            double otherNodes,
            List<Unschedulable> unschedulable,
            RunRecord record) {}

    private record FirstSeed(SettledCluster result, Cluster cluster, Optional<Simulation> simulation) {}

    private final Scenario scenario;
    private final Optional<CostBy> costBy;
    private final Map<Integer, CostSplit> splitsBySeed = new ConcurrentSkipListMap<>();
    private final AtomicReferenceArray<SeedOutcome> outcomes;
    private final AtomicReference<FirstSeed> first = new AtomicReference<>();

    SideRuns(Scenario scenario, int runs, Optional<CostBy> costBy) {
        this.costBy = costBy;
        this.scenario = scenario;
        outcomes = new AtomicReferenceArray<>(runs);
    }

    RunRecord run(int index, LongConsumer secondsDone) {
        Scenario seeded = scenario.withSeed(scenario.seed() + index);
        Optional<Simulation> simulation = seeded.timeline().map(timeline -> seeded.simulate(secondsDone));
        simulation.ifPresent(history -> outcomes.set(index, simulated(seeded.seed(), history)));
        costBy.flatMap(by -> simulation.flatMap(history -> history.cost().by(by)))
                .ifPresent(split -> splitsBySeed.put(index, split));
        if (index == 0 || simulation.isEmpty()) {
            Settlement settlement = seeded.settlement();
            if (index == 0) {
                first.set(new FirstSeed(
                        settlement.result(), settlement.remaining().get(), simulation));
            }
            if (simulation.isEmpty()) {
                outcomes.set(index, settled(settlement.result()));
                costBy.flatMap(by -> Payers.ofSettlement(seeded, settlement, by))
                        .ifPresent(split -> splitsBySeed.put(index, split));
            }
        }
        return outcomes.get(index).record();
    }

    private static SeedOutcome settled(SettledCluster settled) {
        Map<String, Double> nodes = new LinkedHashMap<>();
        settled.nodeGroups().forEach((group, size) -> nodes.put(group, (double) size));
        return new SeedOutcome(
                settled.hourlyCost(),
                nodes,
                0,
                QuotaHold.after(settled.plan().unschedulable(), settled.plan().heldByQuota()),
                RunRecord.of(settled));
    }

    private static SeedOutcome simulated(long seed, Simulation simulation) {
        long duration = simulation.durationSeconds();
        Map<String, Double> nodes = new LinkedHashMap<>();
        simulation.nodeGroups().forEach(group -> nodes.put(group.name(), 0.0));
        double others = 0;
        for (NodeLife node : simulation.nodes()) {
            double share = (double) (node.endedAt() - node.requestedAt()) / (double) duration;
            node.nodeGroup().ifPresent(group -> nodes.merge(group, share, Double::sum));
            others += node.nodeGroup().isEmpty() ? share : 0;
        }
        return new SeedOutcome(
                simulation.cost().total().stream()
                        .map(cost -> Bill.perHour(cost, duration))
                        .findFirst(),
                nodes,
                others,
                QuotaHold.after(
                        simulation.unschedulable(), simulation.activity().heldByQuota()),
                RunRecord.of(seed, simulation));
    }

    /** In order of seed, once all have run. */
    List<SeedOutcome> outcomes() {
        return IntStream.range(0, outcomes.length()).mapToObj(outcomes::get).toList();
    }

    double meanNodes(String group) {
        return mean(outcome -> outcome.groupNodes().getOrDefault(group, 0.0));
    }

    private double mean(ToDoubleFunction<SeedOutcome> figure) {
        return Estimate.of(outcomes().stream().mapToDouble(figure).toArray()).mean();
    }

    List<Diagnostic> diagnostics() {
        return RunRecord.distinctWarnings(
                outcomes().stream().map(SeedOutcome::record).toList());
    }

    /** With the mean cost of all seeds; absent without a history. */
    Optional<Backtest> backtest() {
        List<RunRecord> records = outcomes().stream().map(SeedOutcome::record).toList();
        return Objects.requireNonNull(first.get())
                .simulation()
                .flatMap(simulation ->
                        new Runs(simulation, RunRecord.summary(records).orElseThrow(), List.of()).backtest(scenario));
    }

    CostDiff.Side side() {
        FirstSeed kept = Objects.requireNonNull(first.get());
        // No autoscaler touches a node outside its groups, so every seed has as many as the first.
        int unmanaged = kept.simulation().isPresent()
                ? 0
                : Math.max(
                        0,
                        kept.cluster().nodes().size()
                                - kept.result().nodeGroups().values().stream()
                                        .mapToInt(Integer::intValue)
                                        .sum());
        return new CostDiff.Side(
                Estimate.meanOfKnown(
                        outcomes().stream().map(SeedOutcome::hourlyCost).toList()),
                RunRecord.monthlyCost(
                        outcomes().stream().map(SeedOutcome::record).toList()),
                unmanaged
                        + mean(outcome -> outcome.otherNodes()
                                + outcome.groupNodes().values().stream()
                                        .mapToDouble(Double::doubleValue)
                                        .sum()),
                kept.result().plan(),
                kept.cluster(),
                kept.simulation(),
                payers(kept.simulation()));
    }

    /** Known only if it is on every seed. */
    private Optional<CostSplit> payers(Optional<Simulation> simulation) {
        double hours =
                simulation.map(history -> history.durationSeconds() / 3600.0).orElse(1.0);
        return splitsBySeed.size() == outcomes.length()
                ? Optional.of(CostSplit.meanPerHour(List.copyOf(splitsBySeed.values()), hours))
                : Optional.empty();
    }
}
