package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.engine.cost.PriceHistory;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A registered node: what is known of it, its room and pods, its group, and where it is in its life. */
public final class LiveNode {
    NodeReadiness readiness = NodeReadiness.READY;
    boolean onDemand;

    /** Whether it has been ready for long enough to be drawn as its group's template. */
    boolean stable;

    /** Whether it came so lately that the autoscaler cannot have copied it, unless it is {@link #stable}. */
    boolean young = true;

    /** Its place among its group's zones; the first for a node in none of them. */
    final int zone;

    OptionalLong unneededSince = OptionalLong.empty();
    private final Node node;
    private final NodeState state;
    private final @Nullable LiveNodeGroup group;
    private boolean beingDeleted;
    private @Nullable String adopter;
    private @Nullable NodePrice adoptedPrice;

    LiveNode(Node node, NodeState state, @Nullable LiveNodeGroup group) {
        this.node = node;
        this.state = state;
        this.group = group;
        zone = group == null ? 0 : Math.max(0, group.spec().zones().indexOf(zoneName()));
    }

    /** As it registered; one that was still starting has the labels, taints and GPUs that it will have. */
    public Node node() {
        return node;
    }

    public NodeState state() {
        return state;
    }

    /** Null if the autoscaler does not manage the node. */
    public @Nullable LiveNodeGroup group() {
        return group;
    }

    /** What the cloud runs it for: its node group, or what has adopted it. */
    public Optional<String> owner() {
        return adopter != null ? Optional.of(adopter) : node.group();
    }

    /** Makes it the node of an owner that is no node group, and that bills it at that price. */
    public void adopt(String owner, NodePrice price) {
        adopter = owner;
        adoptedPrice = price;
        onDemand = !node.spec().spot();
    }

    public String name() {
        return node.name();
    }

    public NodeReadiness readiness() {
        return readiness;
    }

    public boolean isReady() {
        return readiness == NodeReadiness.READY;
    }

    /** Whether it is starting, and the autoscaler counts on it: it sees a template in its place. */
    public boolean isUpcoming() {
        return readiness == NodeReadiness.STARTING && group != null && group.expectsNodes();
    }

    public boolean isBeingDeleted() {
        return beingDeleted;
    }

    /** Closes the node for its deletion, or opens it again when that has failed. */
    public void setBeingDeleted(boolean value) {
        beingDeleted = value;
        updateOpen();
    }

    void updateOpen() {
        state.setOpen(!beingDeleted
                && !node.cordoned()
                && readiness != NodeReadiness.STARTING
                && (node.ready() || isReady()));
    }

    /** The second, before the run, since which its soft taint says that it has been unneeded. */
    public OptionalLong unneededSince() {
        return unneededSince;
    }

    /** Whether it is part of its spot group's on-demand share, or was adopted and is not spot. */
    public boolean isOnDemand() {
        return onDemand;
    }

    /** Empty for a node in no zone. */
    String zoneName() {
        return node.spec().labels().getOrDefault(Labels.ZONE, "");
    }

    /** Its own price, else its group's in its zone; before any event. */
    public OptionalDouble hourlyPrice() {
        return node.hourlyPrice().isPresent() || node.priceUnknown() || group == null
                ? node.hourlyPrice()
                : GroupPrices.ofNode(group.spec(), zoneName(), onDemand);
    }

    /** How commitments see its price. A node that shows nothing else was bought as its group buys. */
    public Coverage coverage(BillingTerms terms) {
        boolean atSpotGroupsPrice = group != null
                && group.spec().node().spot()
                && node.hourlyPrice().isEmpty();
        return Coverage.of(terms, node.group(), !onDemand && (node.spec().spot() || atSpotGroupsPrice), node.spec());
    }

    /** Adds an hour of it to the bill. */
    public void addTo(HourlyBill bill) {
        bill.add(hourlyPrice(), coverage(bill.terms()), 1);
    }

    /** Its price as its group's events change it. */
    public NodePrice priceOverTime() {
        if (adoptedPrice != null) {
            return adoptedPrice;
        }
        return group == null ? new NodePrice(hourlyPrice()) : priceUnder(group.prices());
    }

    /** Its price if that is its group's history. */
    public NodePrice priceUnder(PriceHistory history) {
        return history.ofNode(hourlyPrice(), zoneName(), onDemand);
    }

    @Override
    public String toString() {
        return name();
    }
}
