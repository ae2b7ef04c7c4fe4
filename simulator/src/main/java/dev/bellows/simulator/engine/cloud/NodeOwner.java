package dev.bellows.simulator.engine.cloud;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.timeline.Event;
import java.time.Duration;
import java.util.Collection;
import java.util.OptionalDouble;

/** What the cloud launches nodes for, such as a node group. Nodes, events and results refer to it by its name. */
public interface NodeOwner {
    /** The name of an owner that is a NodePool: its own, unless a node group has that. */
    static String nameOfPool(String nodePool, Collection<String> nodeGroups) {
        return nodeGroups.contains(nodePool) ? "nodepool/" + nodePool : nodePool;
    }

    String name();

    /** Launches what it can of its open requests. Called at the start, and when the cloud's capacity changes. */
    void launchRequests();

    /** For how long the cloud announces that it will take one of its nodes away. */
    default Duration interruptionNotice() {
        return Duration.ZERO;
    }

    /** How often each of its spot nodes is taken away at random, unless the timeline says so. */
    default double interruptionsPerHour() {
        return 0;
    }

    /** Whether it knows what a node would cost, even if it never has one. */
    default boolean hasPrices() {
        return true;
    }

    /** A request has become that node. The observers are told next. */
    default void nodeRegistered(NodeRequest request, LiveNode node) {}

    /** A node under notice has no more pods to evict. Unless its owner terminates it, it stays until its time is up. */
    default void drainedUnderNotice(LiveNode node) {}

    /** The cloud has taken so many of its nodes away. */
    void nodesLost(int count);

    /** The second at which a node that registered before the run, and is still starting, has had its time to boot. */
    long bootedAt(long registeredAt);

    /**
     * What a node of this offering is billed at until an event changes it. A spot group's on-demand share goes by the order of registration.
     *
     * @param ahead how many more of the owner's nodes register before it
     */
    OptionalDouble hourlyPrice(Offering offering, int ahead);

    /** That price, as events change it. */
    NodePrice priceOverTime(Offering offering, int ahead);

    /** Bills its nodes differently from now on. */
    void changePrice(Event.Price event);

    /** Whether that machine is bought as spot, with so many of the owner's ahead of it. */
    default boolean isSpot(Offering offering, int ahead) {
        return offering.node().spot();
    }
}
