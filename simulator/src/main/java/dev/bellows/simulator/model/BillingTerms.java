package dev.bellows.simulator.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * What the cloud's bill depends on beside the nodes' prices. Those have their discounts taken off already; the
 * discounts here lead back to the list prices, which are what a commitment covers.
 *
 * @param commitments in the order in which they are used: the deepest discount first
 * @param discount the share that was taken off the list price of a node, unless its group is in {@code groupDiscounts}
 * @param groupDiscounts the whole share that was taken off, by node group
 */
public record BillingTerms(
        List<Commitment> commitments, double discount, Map<String, Double> groupDiscounts, CappedHours caps) {
    /** Every node is billed at its price. */
    public static final BillingTerms NONE = of(List.of());

    /**
     * A savings plan: {@code hourly} is paid whether it is used or not.
     *
     * @param discount off the on-demand list price, from 0 to below 1
     */
    public record Commitment(double hourly, double discount) {
        public Commitment {
            if (!(hourly >= 0 && Double.isFinite(hourly) && discount >= 0 && discount < 1)) {
                throw new IllegalArgumentException(
                        "need hourly >= 0 and 0 <= discount < 1, got " + hourly + " and " + discount);
            }
        }

        /** The on-demand list price that it pays for in an hour. */
        public double hourlyCovered() {
            return hourly / (1 - discount);
        }
    }

    public BillingTerms {
        commitments = commitments.stream()
                .sorted(Comparator.comparingDouble(Commitment::discount).reversed())
                .toList();
        groupDiscounts = Copies.sorted(groupDiscounts);
    }

    /** For nodes whose prices are list prices. */
    public static BillingTerms of(List<Commitment> commitments) {
        return new BillingTerms(commitments, 0, Map.of(), CappedHours.NONE);
    }

    public BillingTerms withCaps(CappedHours value) {
        return new BillingTerms(commitments, discount, groupDiscounts, value);
    }

    /** Whether every hour of every node is billed at its price, and nothing else is. */
    public boolean isAtNodePrices() {
        return commitments.isEmpty() && caps.byType().isEmpty();
    }

    public boolean hasCommitments() {
        return !commitments.isEmpty();
    }
}
