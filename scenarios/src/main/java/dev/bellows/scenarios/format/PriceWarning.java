package dev.bellows.scenarios.format;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;

/** What keeps a node from having its price, or leaves that price open. */
public enum PriceWarning implements WarningCode {
    /** A node group has no price, so the costs that include it are unknown and the expanders that weigh prices pass it over. */
    NO_PRICE(Diagnostic.Bearing.DOUBT),
    /** Some nodes are in no group or unlike their group's new nodes, and have no price of their own. */
    NO_NODE_PRICE(Diagnostic.Bearing.DOUBT),
    /** The catalogue has no prices for the cluster's region. */
    NO_PRICES_FOR_REGION(Diagnostic.Bearing.DOUBT),
    /** A catalogue prices zones by their IDs, and nothing says which ID a zone of the cluster has. */
    ZONE_ID_UNKNOWN(Diagnostic.Bearing.DOUBT),
    /** The platform bills by the pod and not by the node, so the costs are unknown. */
    BILLED_BY_POD(Diagnostic.Bearing.DOUBT),
    /** The cluster's cloud has no built-in catalogue, and its prices can be imported. */
    PRICES_NOT_BUILT_IN(Diagnostic.Bearing.FINDING),
    /** The scenario's {@code pricing.region} is not the one that its nodes and groups are in, whose own prices hold. */
    PRICE_REGION_UNUSED(Diagnostic.Bearing.FINDING),
    /** The catalogue prices a machine at 0, which is taken to mean free, but is often a price that was rounded away or is not known. */
    PRICE_IS_ZERO(Diagnostic.Bearing.ASSUMPTION),
    /** Nothing says which region the nodes are in, so the prices are those of the cloud's default region. */
    PRICE_REGION_ASSUMED(Diagnostic.Bearing.ASSUMPTION);

    private final Diagnostic.Bearing bearing;

    PriceWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }
}
