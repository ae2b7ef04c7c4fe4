package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.NodeGroup;
import java.util.Optional;
import java.util.OptionalDouble;

/** The hourly prices of a group's nodes, which differ by zone, and where a spot group has an on-demand share. */
public final class GroupPrices {
    private GroupPrices() {}

    /** Of one node: of the on-demand share, or any other. The zone is empty for a node in none. */
    public static OptionalDouble ofNode(NodeGroup group, String zone, boolean onDemandShare) {
        return onDemandShare ? group.onDemand().orElseThrow().hourlyPrice() : group.hourlyPriceIn(zone);
    }

    /** How commitments see one node: of the on-demand share, or any other. */
    public static Coverage coverage(BillingTerms terms, NodeGroup group, boolean onDemandShare) {
        return Coverage.of(terms, Optional.of(group.name()), group.node().spot() && !onDemandShare, group.node());
    }

    /** Of so many nodes at the mean price of the zones, {@code onDemandShare} of which belong to the on-demand share. */
    public static HourlyBill ofNodes(BillingTerms terms, NodeGroup group, int nodes, int onDemandShare) {
        return new HourlyBill(terms)
                .add(ofNode(group, "", onDemandShare > 0), coverage(terms, group, true), onDemandShare)
                .add(ofNode(group, "", false), coverage(terms, group, false), nodes - onDemandShare);
    }

    /** The mean over a zone's nodes above the on-demand share's base. The group must have a price. */
    public static double mean(NodeGroup group, String zone) {
        double spot = group.hourlyPriceIn(zone).orElseThrow();
        return group.onDemand()
                .map(share -> spot + (share.hourlyPrice().orElse(spot) - spot) * share.percentageAboveBase() / 100)
                .orElse(spot);
    }
}
