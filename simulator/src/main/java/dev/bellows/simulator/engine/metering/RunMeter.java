package dev.bellows.simulator.engine.metering;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.decision.CostSplit;
import dev.bellows.simulator.decision.PodCharges;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cloud.NodeOwner;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.history.Series;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Listens to a run from its start, and draws up its result at the end. */
public final class RunMeter implements RunObserver {
    private final ControlPlane plane;
    private final SeriesSteps steps;
    private final PodMeter pods;
    private final NodeMeter nodes;
    private final List<Change> changes = new ArrayList<>();
    private final List<Incident> incidents = new ArrayList<>();

    public RunMeter(ControlPlane plane, Timeline timeline) {
        this.plane = plane;
        steps = SeriesSteps.of(timeline);
        pods = new PodMeter(plane, steps);
        nodes = new NodeMeter(plane, steps, timeline.weights());

        plane.observe(pods);
        plane.observe(nodes);
        plane.observe(this);
    }

    /** Takes up the input's nodes, which must have their owners and no pods yet. */
    public void start() {
        plane.cluster().liveNodes().forEach(node -> nodes.nodeAdded(node, 0));
    }

    /** Nodes that leave one group in one second for one reason are one change. */
    @Override
    public void resized(Change change) {
        for (int i = changes.size() - 1;
                change.delta() < 0 && i >= 0 && changes.get(i).atSeconds() == change.atSeconds();
                i--) {
            Change like = changes.get(i);
            if (like.nodeGroup().equals(change.nodeGroup())
                    && like.reason() == change.reason()
                    && like.detail().equals(change.detail())
                    && like.purchase().equals(change.purchase())) {
                changes.set(
                        i,
                        new Change(
                                like.atSeconds(),
                                like.nodeGroup(),
                                like.delta() + change.delta(),
                                like.reason(),
                                like.detail(),
                                like.round(),
                                like.purchase()));
                return;
            }
        }
        changes.add(change);
    }

    @Override
    public void incident(Incident incident) {
        incidents.add(incident);
    }

    /**
     * The result; the meter is of no use afterwards.
     *
     * @param owners each is reported as a node group
     * @param activity is drawn up from what each workload's pods cost
     */
    public Simulation close(
            List<NodeOwner> owners,
            List<BootingNode> booting,
            List<Unschedulable> unschedulable,
            List<Diagnostic> warnings,
            Function<Function<Ref, OptionalDouble>, Activity> activity) {
        pods.close(steps.end());
        nodes.close(steps.end(), booting);
        RunBill bill = withAllNodes(
                new RunBill(plane.cluster().billing(), plane.clock().instantOf(0), steps.end()));
        Map<Optional<String>, List<BilledNode>> byGroup = nodes.billed.stream()
                .collect(Collectors.groupingBy(node -> node.life().nodeGroup()));
        List<CostLedger> ledgers = new ArrayList<>();
        List<Simulation.Group> groups = new ArrayList<>();
        boolean priced = !nodes.billed.isEmpty();
        for (NodeOwner group : owners) {
            List<BilledNode> lives = byGroup.getOrDefault(Optional.of(group.name()), List.of());
            boolean groupPriced = group.hasPrices() || !lives.isEmpty();
            CostLedger ledger = CostLedger.of(lives, steps, groupPriced, bill);
            priced |= groupPriced;
            ledgers.add(ledger);
            groups.add(new Simulation.Group(
                    group.name(), ledger.nodes().total() / Clock.SECONDS_PER_HOUR, ledger.cost(), (int)
                            ledger.nodes().peak()));
        }
        CostLedger all = CostLedger.of(nodes.billed, steps, priced, bill);
        PodCharges charges = nodes.charges.close(
                all.cost().stream().map(ofNodes -> ofNodes + bill.unused()).findFirst(), bill);
        Map<Ref, Double> byWorkload = new HashMap<>();
        charges.charges().forEach(charge -> byWorkload.merge(charge.workload(), charge.cost(), Double::sum));
        Simulation.Utilization utilization = new Simulation.Utilization(
                nodes.cpu.share().orElse(0), nodes.memory.share().orElse(0), nodes.gpu.share());
        return new Simulation(
                plane.clock().instantOf(0),
                steps.end(),
                groups,
                cost(charges, monthly(charges.total()), bill),
                utilization,
                Math.round(pods.pending.total()),
                pods.waiting(),
                pods.counts(),
                pods.workloads(),
                changes,
                incidents,
                nodes.billed.stream().map(BilledNode::life).toList(),
                series(ledgers, all, bill),
                unschedulable,
                warnings,
                activity.apply(workload -> all.cost().isPresent()
                        ? OptionalDouble.of(byWorkload.getOrDefault(workload, 0.0))
                        : all.cost()));
    }

    private RunBill withAllNodes(RunBill bill) {
        nodes.billed.forEach(node -> bill.add(
                node.price(),
                node.coverage(),
                node.life().requestedAt(),
                node.life().endedAt()));
        return bill.close();
    }

    private OptionalDouble monthly(OptionalDouble total) {
        BillingTerms terms = plane.cluster().billing();
        if (total.isEmpty()) {
            return total;
        }
        double cost = total.getAsDouble();
        if (!terms.caps().byType().isEmpty()) {
            RunBill bill =
                    withAllNodes(RunBill.standingForMonth(terms, plane.clock().instantOf(0), steps.end()));
            cost = CostLedger.of(nodes.billed, steps, true, bill).cost().orElseThrow() + bill.unused();
        }
        return OptionalDouble.of(Bill.perHour(cost, steps.end()) * CappedHours.HOURS_PER_MONTH);
    }

    private static Simulation.Cost cost(PodCharges charges, OptionalDouble monthly, RunBill bill) {
        Optional<CostSplit> split = charges.by(CostBy.NAMESPACE);
        return new Simulation.Cost(
                charges.total(),
                monthly,
                split.map(CostSplit::payers).orElse(Map.of()),
                split.stream()
                        .mapToDouble(known -> known.idle() + known.unusedCommitment())
                        .findFirst(),
                split.flatMap(known -> bill.commitments()),
                charges);
    }

    private Series series(List<CostLedger> groups, CostLedger all, RunBill bill) {
        List<Series.Sample> samples = new ArrayList<>();
        for (int i = 0; i < steps.count(); i++) {
            int step = i;
            // Adding and taking away prices leaves a rounding error where there are no nodes.
            double atNodePrices =
                    all.nodes().mean(step) == 0 ? 0 : all.hourlyCost().mean(step);
            long from = step * steps.seconds();
            double hourly = bill.hourlyCost(from, from + steps.length(step), atNodePrices);
            samples.add(new Series.Sample(
                    from,
                    groups.stream().map(group -> group.nodes().mean(step)).toList(),
                    pods.running.mean(step),
                    pods.pending.mean(step),
                    (int) pods.pending.peak(step),
                    nodes.cpu.share(step),
                    nodes.memory.share(step),
                    all.cost().isPresent() ? OptionalDouble.of(hourly) : all.cost()));
        }
        return new Series(steps.seconds(), samples);
    }
}
