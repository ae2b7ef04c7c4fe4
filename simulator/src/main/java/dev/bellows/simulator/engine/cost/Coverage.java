package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.BillingTerms;
import java.util.Optional;

/**
 * How a commitment sees a node's price. They are ordered as commitments cover them: like the clouds, first where that
 * saves most, which is where other discounts take off least.
 *
 * @param shareOfListPrice what is left of the list price after discounts; 0 where there is nothing to cover
 */
public record Coverage(double shareOfListPrice) implements Comparable<Coverage> {
    /** Of a spot node, and of any node where nothing is committed. */
    public static final Coverage NONE = new Coverage(0);

    /** Of a node of that node group, or of none. */
    public static Coverage of(BillingTerms terms, Optional<String> nodeGroup, boolean spot) {
        return spot || !terms.hasCommitments()
                ? NONE
                : new Coverage(1 - nodeGroup.map(terms.groupDiscounts()::get).orElse(terms.discount()));
    }

    boolean isCoverable() {
        return shareOfListPrice > 0;
    }

    @Override
    public int compareTo(Coverage other) {
        return Double.compare(other.shareOfListPrice, shareOfListPrice);
    }
}
