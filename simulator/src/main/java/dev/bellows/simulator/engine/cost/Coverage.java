package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.NodeSpec;
import java.util.Optional;

/**
 * How commitments and monthly caps see a node's price. They are ordered as commitments cover them: like the clouds, first where that
 * saves most, which is where other discounts take off least.
 *
 * @param shareOfListPrice what is left of the list price after discounts; 0 where there is nothing to cover
 * @param hoursBilled the most hours of a month that are billed
 */
public record Coverage(double shareOfListPrice, double hoursBilled) implements Comparable<Coverage> {
    /** Of a spot node, and of any node where nothing is committed or capped. */
    public static final Coverage NONE = new Coverage(0, CappedHours.HOURS_PER_MONTH);

    /** Of a node of that node group, or of none, whose type has no monthly cap. */
    public static Coverage of(BillingTerms terms, Optional<String> nodeGroup, boolean spot) {
        return of(terms, nodeGroup, spot, CappedHours.HOURS_PER_MONTH);
    }

    /** Of such a node of that node group, or of none. */
    public static Coverage of(BillingTerms terms, Optional<String> nodeGroup, boolean spot, NodeSpec node) {
        return of(terms, nodeGroup, spot, terms.caps().of(nodeGroup, node));
    }

    private static Coverage of(BillingTerms terms, Optional<String> nodeGroup, boolean spot, double hoursBilled) {
        return spot || terms.isAtNodePrices()
                ? NONE
                : new Coverage(1 - nodeGroup.map(terms.groupDiscounts()::get).orElse(terms.discount()), hoursBilled);
    }

    boolean isCoverable() {
        return shareOfListPrice > 0;
    }

    @Override
    public int compareTo(Coverage other) {
        int byShare = Double.compare(other.shareOfListPrice, shareOfListPrice);
        return byShare != 0 ? byShare : Double.compare(hoursBilled, other.hoursBilled);
    }
}
