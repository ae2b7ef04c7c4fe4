package dev.bellows.simulator.engine.metering;

import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.engine.cost.PriceHistory;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** What nodes that really ran would have been billed in a simulation: at its prices, commitments and caps. */
public final class RecordedBill {
    /** A node of the cluster, from one second of the run up to another. */
    public record Lease(String node, long from, long to) {}

    private RecordedBill() {}

    /** The priced cluster has a node for each lease. The total is absent if one of them has no price. */
    public static OptionalDouble of(
            Cluster cluster, List<Lease> leases, AutoscalerSettings settings, Timeline timeline) {
        long end = Clock.seconds(timeline.duration());
        Map<String, PriceHistory> prices = new HashMap<>();
        cluster.nodeGroups().forEach(group -> prices.put(group.name(), new PriceHistory(group)));
        for (Event event : timeline.events()) {
            if (event instanceof Event.Price change) {
                Optional.ofNullable(prices.get(change.nodeGroup()))
                        .ifPresent(history -> history.add(Clock.seconds(change.at()), change));
            }
        }
        LiveCluster live = new LiveCluster(cluster, settings);
        RunBill bill = new RunBill(cluster.billing(), cluster.now(), end);
        List<BilledNode> billed = new ArrayList<>();
        for (Lease lease : leases) {
            long to = Math.min(end, lease.to());
            if (lease.from() < to) {
                LiveNode node = Objects.requireNonNull(live.liveNode(lease.node()));
                NodePrice price =
                        node.owner().map(prices::get).map(node::priceUnder).orElseGet(node::priceOverTime);
                Coverage coverage = node.coverage(cluster.billing());
                bill.add(price, coverage, lease.from(), to);
                NodeLife life = new NodeLife(
                        node.name(), node.owner(), lease.from(), lease.from(), to, price.mean(lease.from(), to), 0, 0);
                billed.add(new BilledNode(life, price, coverage));
            }
        }
        OptionalDouble nodes = CostLedger.of(billed, SeriesSteps.of(timeline), true, bill.close())
                .cost();
        return new Bill().add(nodes).add(OptionalDouble.of(bill.unused())).total();
    }
}
