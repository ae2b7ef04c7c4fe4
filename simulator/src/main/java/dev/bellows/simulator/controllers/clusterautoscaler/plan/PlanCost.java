package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;

/** Says which nodes each of a plan's hourly costs covers. */
final class PlanCost {
    private PlanCost() {}

    /** {@code sizes} are those of the cluster's groups, in their order. */
    static Plan.Cost of(LiveCluster cluster, List<Plan.GroupSize> sizes, List<NodeVerdict> verdicts) {
        boolean priced = hasPrices(cluster);
        Bill before = new Bill(priced);
        Bill added = new Bill(priced);
        Bill removable = new Bill(priced);
        cluster.liveNodes().forEach(node -> before.addNodes(node.hourlyPrice(), 1));
        for (int i = 0; i < sizes.size(); i++) {
            LiveNodeGroup group = cluster.groups().get(i);
            // The nodes that a failed scale-up asked for never came, and cost nothing.
            if (!group.isBackedOff()) {
                before.add(ofGrowth(group, group.nodes().size(), sizes.get(i).before()));
            }
            added.add(sizes.get(i).hourlyAdded());
        }
        for (NodeVerdict verdict : verdicts) {
            if (verdict.removable()) {
                removable.addNodes(
                        Objects.requireNonNull(cluster.liveNode(verdict.name())).hourlyPrice(), 1);
            }
        }
        Bill after = new Bill(priced).add(before.total()).add(added.total());
        return new Plan.Cost(before.total(), after.total(), added.total(), removable.total());
    }

    /** Of the nodes that are there or on their way, but for those. */
    static OptionalDouble without(LiveCluster cluster, Set<LiveNode> removed) {
        Bill bill = new Bill(hasPrices(cluster));
        cluster.liveNodes().stream()
                .filter(node -> !removed.contains(node))
                .forEach(node -> bill.addNodes(node.hourlyPrice(), 1));
        cluster.groups().stream()
                .filter(group -> !group.isBackedOff())
                .forEach(group -> bill.add(ofGrowth(group, group.nodes().size(), group.target())));
        return bill.total();
    }

    private static boolean hasPrices(LiveCluster cluster) {
        return cluster.groups().stream()
                        .anyMatch(group -> group.spec().hourlyPrice().isPresent())
                || cluster.liveNodes().stream()
                        .anyMatch(node -> node.hourlyPrice().isPresent());
    }

    /** The price of the unregistered nodes that take a group from one size to another. */
    static OptionalDouble ofGrowth(LiveNodeGroup group, int from, int to) {
        int registered = group.nodes().size();
        if (!group.spec().zonePrices().isEmpty()) {
            Bill bill = new Bill();
            group.pricesOfNext(to - registered).stream()
                    .skip(Math.max(0, from - registered))
                    .forEach(bill::add);
            return bill.total();
        }
        int onDemand = group.onDemandAmongNext(to - registered) - group.onDemandAmongNext(from - registered);
        return GroupPrices.ofNodes(group.spec(), to - from, onDemand);
    }
}
