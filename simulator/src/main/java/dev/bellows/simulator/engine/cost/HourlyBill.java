package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.CommitmentUse;
import dev.bellows.simulator.plan.Plan;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One hour of some nodes, and what the cloud bills for it. Under commitments a node has no cost of its own, so ask the
 * bill of the whole cluster: for its {@link #total}, or for the {@link #costOf} a change.
 */
public final class HourlyBill {
    private final BillingTerms terms;
    private final boolean priced;
    private final Bill atNodePrices;
    private final SortedMap<Coverage, Double> coverable = new TreeMap<>();
    private double neverCovered;
    private boolean coverableKnown = true;

    public HourlyBill(BillingTerms terms) {
        this(terms, true);
    }

    /** {@code priced} is false where nothing at all has a price, so that even an empty bill has no total. */
    public HourlyBill(BillingTerms terms, boolean priced) {
        this.terms = terms;
        this.priced = priced;
        atNodePrices = new Bill(priced);
    }

    /** The least that is billed for an hour of any nodes whose own prices come to at least so much, also in the mean. */
    public static double leastFor(BillingTerms terms, double atNodePrices) {
        if (!terms.hasCommitments()) {
            return atNodePrices;
        }
        double leastDiscount = terms.groupDiscounts().values().stream().reduce(terms.discount(), Math::min);
        return new HourlyBill(terms)
                .add(OptionalDouble.of(atNodePrices), new Coverage(1 - leastDiscount, CappedHours.HOURS_PER_MONTH), 1)
                .total()
                .orElseThrow();
    }

    public BillingTerms terms() {
        return terms;
    }

    /** Adds so many nodes, or takes them away. */
    public HourlyBill add(OptionalDouble hourlyPrice, Coverage coverage, int nodes) {
        atNodePrices.addNodes(hourlyPrice, nodes);
        if (coverage.isCoverable()) {
            coverable.merge(coverage, hourlyPrice.orElse(0) * nodes, Double::sum);
            coverableKnown &= hourlyPrice.isPresent() || nodes == 0;
        } else {
            neverCovered += hourlyPrice.orElse(0) * nodes;
        }
        return this;
    }

    HourlyBill withoutNodes() {
        return new HourlyBill(terms, priced);
    }

    /** A bill of these nodes and those. */
    public HourlyBill plus(HourlyBill other) {
        return withoutNodes().include(this, 1).include(other, 1);
    }

    /** A bill of these nodes without those. */
    public HourlyBill minus(HourlyBill other) {
        return withoutNodes().include(this, 1).include(other, -1);
    }

    private HourlyBill include(HourlyBill other, int sign) {
        atNodePrices.addNodes(other.atNodePrices(), sign);
        other.coverable.forEach((coverage, amount) -> coverable.merge(coverage, sign * amount, Double::sum));
        neverCovered += sign * other.neverCovered;
        coverableKnown &= other.coverableKnown;
        return this;
    }

    /** The mean hour of a month all through which these nodes run, and so reach any monthly cap. */
    HourlyBill meanOfMonth() {
        HourlyBill mean = withoutNodes().include(this, 1);
        coverable.forEach((coverage, amount) -> mean.add(
                OptionalDouble.of(amount * (1 - coverage.hoursBilled() / CappedHours.HOURS_PER_MONTH)), coverage, -1));
        return mean;
    }

    /** What is billed for a month all through which these are all the nodes. */
    public OptionalDouble monthly() {
        return Plan.MonthlyCost.ofHourly(meanOfMonth().total());
    }

    /** The sum of the nodes' own prices, as if nothing were committed. */
    public OptionalDouble atNodePrices() {
        return atNodePrices.total();
    }

    /** What is billed if these are all the nodes. */
    public OptionalDouble total() {
        return terms.hasCommitments() && atNodePrices().isPresent()
                ? OptionalDouble.of(neverCovered + hour().total())
                : atNodePrices();
    }

    /** Absent without commitments, or without a total. */
    public Optional<CommitmentUse> commitments() {
        return terms.hasCommitments() && atNodePrices().isPresent() ? Optional.of(hour().use()) : Optional.empty();
    }

    /** By how much this bill rises with those nodes. */
    public OptionalDouble costOf(HourlyBill more) {
        if (!terms.hasCommitments() || more.atNodePrices().isEmpty() || more.coverableAmount() == 0) {
            return more.atNodePrices();
        }
        CommittedHour before = hour();
        // Nodes without a price may or may not use what the others leave of the commitments.
        return coverableKnown || before.use().unused() == 0
                ? OptionalDouble.of(more.neverCovered + (plus(more).hour().uncovered() - before.uncovered()))
                : OptionalDouble.empty();
    }

    /** By how much this bill falls without those of its nodes. */
    public OptionalDouble savingOf(HourlyBill fewer) {
        return terms.hasCommitments() ? minus(fewer).costOf(fewer) : fewer.atNodePrices();
    }

    /** What falls to a part of these nodes, if all of them cost so much: its on-demand nodes share what is covered. */
    OptionalDouble shareOf(HourlyBill part, OptionalDouble cost) {
        if (!terms.hasCommitments()
                || part.coverableAmount() == 0
                || part.atNodePrices().isEmpty()) {
            return part.atNodePrices();
        }
        return cost.stream()
                .map(all -> part.neverCovered
                        + Math.max(0, all - neverCovered) * part.coverableAmount() / coverableAmount())
                .findFirst();
    }

    private double coverableAmount() {
        return coverable.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private CommittedHour hour() {
        return CommittedHour.of(terms, coverable);
    }
}
