package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.CommitmentUse;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What commitments and monthly caps make of a run's cost. Months count from the run's start. Commitments apply to each
 * hour of the clock by itself, so a quiet hour's rest is lost to a busy one; an hour that the run only partly spans has
 * that part of them. Add every node, then {@link #close}.
 */
public final class RunBill {
    private static final long HOUR = 3600;
    private static final long MONTH = HOUR * CappedHours.HOURS_PER_MONTH;

    private final BillingTerms terms;
    private final long end;
    private final long monthSeconds;

    /** How far the run's start is into its hour. */
    private final long offset;

    private final SortedMap<Coverage, CostCurve> curves = new TreeMap<>();

    /** What the nodes of {@link #curves} would have cost beyond their monthly caps. */
    private final Map<Coverage, CostCurve> waived = new HashMap<>();

    private final Map<Coverage, Double> charged = new HashMap<>();
    private double paid;
    private double unused;

    public RunBill(BillingTerms terms, Instant start, long durationSeconds) {
        this(terms, start, durationSeconds, MONTH);
    }

    /** The bill of a run that stands for a whole month, so that a node which runs all through it reaches its cap. */
    public static RunBill standingForMonth(BillingTerms terms, Instant start, long durationSeconds) {
        return new RunBill(terms, start, durationSeconds, Math.min(MONTH, durationSeconds));
    }

    private RunBill(BillingTerms terms, Instant start, long durationSeconds, long monthSeconds) {
        this.terms = terms;
        this.monthSeconds = monthSeconds;
        end = durationSeconds;
        offset = Math.floorMod(start.getEpochSecond(), HOUR);
    }

    /** Adds a node that is paid for from one second up to another. */
    public void add(NodePrice price, Coverage coverage, long from, long to) {
        if (coverage.isCoverable()) {
            price.trace(from, to, curves.computeIfAbsent(coverage, unseen -> new CostCurve()));
            for (long month = from / monthSeconds * monthSeconds; month < to; month += monthSeconds) {
                long cappedAt = Math.max(from, month)
                        + Math.round(coverage.hoursBilled() / CappedHours.HOURS_PER_MONTH * (double) monthSeconds);
                long until = Math.min(to, month + monthSeconds);
                if (cappedAt < until) {
                    price.trace(cappedAt, until, waived.computeIfAbsent(coverage, unseen -> new CostCurve()));
                }
            }
        }
    }

    /** The least that is billed per hour of a run whose nodes, at their own prices, cost at least so much per hour. */
    public static double leastFor(BillingTerms terms, long durationSeconds, double atNodePrices) {
        double billedShare = Math.min(1, terms.caps().least() * HOUR / (double) Math.min(durationSeconds, MONTH));
        return HourlyBill.leastFor(terms, atNodePrices * billedShare);
    }

    /** Call it once, before reading. */
    public RunBill close() {
        curves.values().forEach(CostCurve::close);
        waived.values().forEach(CostCurve::close);
        for (long from = 0; !terms.isAtNodePrices() && from < end; from = endOfHour(from)) {
            double seconds = (double) (endOfHour(from) - from);
            CommittedHour hour = CommittedHour.of(terms, spentInHourOf(from));
            paid += Bill.costOf(hour.use().paid(), seconds);
            unused += Bill.costOf(hour.use().unused(), seconds);
            hour.charged().forEach((kind, hourly) -> charged.merge(kind, Bill.costOf(hourly, seconds), Double::sum));
        }
        return this;
    }

    /**
     * What to multiply such a node's own cost by, or any part of it. Nodes share what the commitments cover over the
     * whole run, and all their costs then make the bill, but for what is {@linkplain #unused unused}.
     */
    public double factorOf(Coverage coverage) {
        CostCurve curve = curves.get(coverage);
        double own = curve == null ? 0 : curve.between(0, end);
        return own > 0 ? charged.getOrDefault(coverage, 0.0) / own : 1;
    }

    /** What was paid for commitments and covered no node. */
    public double unused() {
        return unused;
    }

    /** Absent without commitments. */
    public Optional<CommitmentUse> commitments() {
        return terms.hasCommitments() ? Optional.of(new CommitmentUse(paid, unused)) : Optional.empty();
    }

    /** The mean hourly cost from one second up to another, in which that of the nodes at their own prices was so much. */
    public double hourlyCost(long from, long to, double atNodePrices) {
        if (terms.isAtNodePrices()) {
            return atNodePrices;
        }
        double difference = 0;
        for (long at = from; at < to; at = endOfHour(at)) {
            long until = Math.min(to, endOfHour(at));
            SortedMap<Coverage, Double> spent = spentInHourOf(at);
            CommittedHour hour = CommittedHour.of(terms, spent);
            double own = 0;
            for (CostCurve curve : curves.values()) {
                own += curve.between(at, until);
            }
            // The commitments are paid evenly, and what they leave uncovered falls where the nodes ran.
            double ownHourly =
                    spent.values().stream().mapToDouble(Double::doubleValue).sum();
            double left = ownHourly > 0 ? hour.uncovered() / ownHourly : 0;
            double billable = own;
            for (Coverage kind : curves.keySet()) {
                billable -= waivedOf(kind, at, until);
            }
            difference += Bill.costOf(hour.use().paid(), (double) (until - at)) + billable * left - own;
        }
        return Math.max(0, atNodePrices + Bill.perHour(difference, to - from));
    }

    private long endOfHour(long second) {
        return Math.min(end, second + HOUR - (second + offset) % HOUR);
    }

    /** As a mean per hour, which is how a partial hour meets its part of the commitments. */
    private SortedMap<Coverage, Double> spentInHourOf(long second) {
        long from = Math.max(0, second - (second + offset) % HOUR);
        long to = endOfHour(second);
        SortedMap<Coverage, Double> spent = new TreeMap<>();
        curves.forEach((kind, curve) ->
                spent.put(kind, Bill.perHour(curve.between(from, to) - waivedOf(kind, from, to), to - from)));
        return spent;
    }

    private double waivedOf(Coverage kind, long from, long to) {
        CostCurve curve = waived.get(kind);
        return curve == null ? 0 : curve.between(from, to);
    }
}
