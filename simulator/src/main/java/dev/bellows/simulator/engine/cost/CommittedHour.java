package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CommitmentUse;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Applies commitments to one hour of on-demand nodes, as savings plans do. Every bill comes here for it.
 *
 * @param uncovered what is left to pay for those nodes beside the commitments
 * @param charged for each kind of node, what is left to pay and its part of the commitments that were used
 */
record CommittedHour(CommitmentUse use, double uncovered, SortedMap<Coverage, Double> charged) {
    /** Prices that were added and taken away again leave a rest, which must not show as a cost or a saving. */
    private static final double ROUNDING = 1e-9;

    /** {@code spent} is what the nodes cost in that hour at their own prices. */
    static CommittedHour of(BillingTerms terms, SortedMap<Coverage, Double> spent) {
        double listPrice = spent.entrySet().stream()
                .mapToDouble(kind -> kind.getValue() / kind.getKey().shareOfListPrice())
                .sum();
        double paid = 0;
        double unused = 0;
        double covered = 0;
        for (BillingTerms.Commitment commitment : terms.commitments()) {
            double taken = Math.min(commitment.hourlyCovered(), withoutRest(listPrice - covered));
            paid += commitment.hourly();
            unused += withoutRest(commitment.hourly() - taken * (1 - commitment.discount()));
            covered += taken;
        }
        double rate = covered > 0 ? (paid - unused) / covered : 0;
        double uncovered = 0;
        SortedMap<Coverage, Double> charged = new TreeMap<>();
        for (Coverage kind : spent.keySet()) {
            double own = withoutRest(spent.getOrDefault(kind, 0.0));
            double taken = Math.min(covered, own / kind.shareOfListPrice());
            double left = withoutRest(own - taken * kind.shareOfListPrice());
            covered -= taken;
            uncovered += left;
            charged.put(kind, left + taken * rate);
        }
        return new CommittedHour(new CommitmentUse(paid, unused), uncovered, charged);
    }

    private static double withoutRest(double amount) {
        return amount < ROUNDING ? 0 : amount;
    }

    double total() {
        return use.paid() + uncovered;
    }
}
