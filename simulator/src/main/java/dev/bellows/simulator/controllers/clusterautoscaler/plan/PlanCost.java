package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.GroupPrices;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.cost.PlanBill;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;

/** Says which nodes each of a plan's hourly costs covers. */
final class PlanCost {
    private PlanCost() {}

    /** {@code sizes} are those of the cluster's groups, in their order. */
    static PlanBill of(LiveCluster cluster, List<Plan.GroupSize> sizes, List<NodeVerdict> verdicts) {
        boolean priced = hasPrices(cluster);
        HourlyBill before = new HourlyBill(cluster.billing(), priced);
        HourlyBill removable = new HourlyBill(cluster.billing(), priced);
        List<HourlyBill> added = new ArrayList<>();
        cluster.liveNodes().forEach(node -> node.addTo(before));
        HourlyBill withUpcoming = before;
        for (int i = 0; i < sizes.size(); i++) {
            LiveNodeGroup group = cluster.groups().get(i);
            Plan.GroupSize size = sizes.get(i);
            // The nodes that a failed scale-up asked for never came, and cost nothing.
            if (!group.isBackedOff()) {
                withUpcoming =
                        withUpcoming.plus(ofGrowth(cluster, group, group.nodes().size(), size.before()));
            }
            added.add(ofGrowth(cluster, group, size.before(), size.after()));
        }
        for (NodeVerdict verdict : verdicts) {
            if (verdict.removable()) {
                Objects.requireNonNull(cluster.liveNode(verdict.name())).addTo(removable);
            }
        }
        return new PlanBill(withUpcoming, added, removable);
    }

    /** Of the nodes that are there or on their way, but for those. */
    static HourlyBill without(LiveCluster cluster, Set<LiveNode> removed) {
        HourlyBill bill = new HourlyBill(cluster.billing(), hasPrices(cluster));
        cluster.liveNodes().stream().filter(node -> !removed.contains(node)).forEach(node -> node.addTo(bill));
        return cluster.groups().stream()
                .filter(group -> !group.isBackedOff())
                .map(group -> ofGrowth(cluster, group, group.nodes().size(), group.target()))
                .reduce(bill, HourlyBill::plus);
    }

    private static boolean hasPrices(LiveCluster cluster) {
        return cluster.groups().stream()
                        .anyMatch(group -> group.spec().hourlyPrice().isPresent())
                || cluster.liveNodes().stream()
                        .anyMatch(node -> node.hourlyPrice().isPresent());
    }

    /** The unregistered nodes that take a group from one size to another. */
    static HourlyBill ofGrowth(LiveCluster cluster, LiveNodeGroup group, int from, int to) {
        int registered = group.nodes().size();
        if (!group.spec().zonePrices().isEmpty()) {
            HourlyBill bill = new HourlyBill(cluster.billing());
            List<OptionalDouble> prices = group.pricesOfNext(to - registered);
            for (int ahead = Math.max(0, from - registered); ahead < prices.size(); ahead++) {
                bill.add(
                        prices.get(ahead),
                        GroupPrices.coverage(cluster.billing(), group.spec(), group.isOnDemandAfter(ahead)),
                        1);
            }
            return bill;
        }
        int onDemand = group.onDemandAmongNext(to - registered) - group.onDemandAmongNext(from - registered);
        return GroupPrices.ofNodes(cluster.billing(), group.spec(), to - from, onDemand);
    }
}
