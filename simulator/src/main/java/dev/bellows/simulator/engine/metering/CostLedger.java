package dev.bellows.simulator.engine.metering;

import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.engine.gauge.Gauge;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.NodeLife;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What some nodes cost, and how many there were, over time. It is drawn up from their lives once the run is over, as
 * only then is it known which of those that were requested ever came.
 *
 * @param hourlyCost at the nodes' own prices
 * @param cost with their part of the commitments that were used; absent if a node has no price
 */
record CostLedger(Gauge nodes, Gauge hourlyCost, OptionalDouble cost) {
    private record Step(long second, int nodes, double price) {}

    /** {@code priced} is false where no price at all is known, so that even no nodes have no known cost. */
    static CostLedger of(List<BilledNode> billed, SeriesSteps steps, boolean priced, RunBill runBill) {
        List<Step> changes = new ArrayList<>();
        Bill bill = new Bill(priced);
        for (BilledNode node : billed) {
            NodeLife life = node.life();
            double factor = runBill.factorOf(node.coverage());
            bill.addSeconds(
                    life.hourlyPrice().stream().map(price -> price * factor).findFirst(),
                    life.endedAt() - life.requestedAt());
            changes.add(new Step(life.requestedAt(), 1, 0));
            node.price()
                    .trace(
                            life.requestedAt(),
                            life.endedAt(),
                            (second, difference) -> changes.add(new Step(second, 0, difference)));
            changes.add(new Step(life.endedAt(), -1, 0));
        }
        changes.sort(Comparator.comparingLong(Step::second));
        Gauge nodes = new Gauge(steps);
        Gauge hourly = new Gauge(steps);
        for (Step change : changes) {
            nodes.add(change.second(), change.nodes());
            hourly.add(change.second(), change.price());
        }
        return new CostLedger(nodes.close(), hourly.close(), bill.total());
    }
}
