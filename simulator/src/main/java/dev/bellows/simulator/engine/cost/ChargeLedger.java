package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.decision.PodCharges;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * Collects what pods use of their nodes' own prices, in a plan or through a run. Only the whole bill tells how much of
 * that the commitments covered.
 */
public final class ChargeLedger {
    private static final long HOUR = Duration.ofHours(1).toSeconds();

    private static final class Amount {
        double cost;
    }

    /** The pods of a workload mostly share one map of labels, which is then not hashed again. */
    private static final class WorkloadAccount {
        final Map<Map<String, String>, Amount> byLabels = new LinkedHashMap<>(2);
        private Map<String, String> lastLabels = Map.of();
        private Amount last = new Amount();

        Amount of(Map<String, String> labels) {
            if (byLabels.isEmpty() || !labels.equals(lastLabels)) {
                lastLabels = labels;
                last = byLabels.computeIfAbsent(labels, unseen -> new Amount());
            }
            return last;
        }
    }

    private final Map<Coverage, Map<Ref, WorkloadAccount>> accounts = new LinkedHashMap<>();

    /** Of an hour of those nodes, for which so much is paid. A terminating pod is left out, as its successor counts. */
    public static PodCharges ofHour(
            List<OccupiedNode> nodes, OptionalDouble paid, BillingTerms terms, Timeline.Weights weights) {
        ChargeLedger ledger = new ChargeLedger();
        RunBill bill = new RunBill(terms, Instant.EPOCH, HOUR);
        for (OccupiedNode node : nodes) {
            double price = node.hourlyPrice().orElse(0);
            NodeWorth worth = new NodeWorth(node.spec(), price, weights);
            bill.add(new NodePrice(node.hourlyPrice()), node.coverage(), 0, HOUR);
            for (PodBatch pod : node.pods()) {
                if (!pod.shape().isTerminating()) {
                    ledger.add(
                            pod,
                            node.coverage(),
                            price * worth.shareOf(pod.shape().spec().requests()));
                }
            }
        }
        return ledger.close(paid, bill.close());
    }

    /** Adds one pod's part of its node's own cost. */
    public void add(PodBatch pod, Coverage coverage, double cost) {
        Amount amount = accounts.computeIfAbsent(coverage, unseen -> new LinkedHashMap<>())
                .computeIfAbsent(pod.workload(), unseen -> new WorkloadAccount())
                .of(pod.shape().spec().labels());
        amount.cost += cost;
    }

    /** {@code paid} is the whole cost, with what is unused of the commitments. */
    public PodCharges close(OptionalDouble paid, RunBill bill) {
        if (paid.isEmpty()) {
            return PodCharges.UNKNOWN;
        }
        List<PodCharges.Charge> charges = new ArrayList<>();
        accounts.forEach((coverage, workloads) -> {
            double factor = bill.factorOf(coverage);
            workloads.forEach((workload, account) -> account.byLabels.forEach(
                    (labels, amount) -> charges.add(new PodCharges.Charge(workload, labels, amount.cost * factor))));
        });
        return new PodCharges(paid, within(Math.max(0, paid.getAsDouble() - bill.unused()), charges), bill.unused());
    }

    /** An input can have more pods on its nodes than they hold, and those still pay no more than the nodes cost. */
    private static List<PodCharges.Charge> within(double costOfNodes, List<PodCharges.Charge> charges) {
        double charged = charges.stream().mapToDouble(PodCharges.Charge::cost).sum();
        if (charged <= costOfNodes) {
            return charges;
        }
        return charges.stream()
                .map(charge -> new PodCharges.Charge(
                        charge.workload(), charge.labels(), charge.cost() * costOfNodes / charged))
                .toList();
    }
}
