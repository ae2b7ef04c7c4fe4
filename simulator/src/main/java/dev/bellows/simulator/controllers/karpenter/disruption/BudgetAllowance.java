package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.NodePoolBlocker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * How many nodes of one NodePool may be disrupted for one reason at one moment.
 *
 * @param initialized the pool's nodes that percentages are of
 * @param unavailable those of them that are not ready or being deleted
 */
record BudgetAllowance(NodePool pool, DisruptionReason reason, int initialized, int unavailable, Instant now) {
    /** {@link Integer#MAX_VALUE} if no budget is active. */
    int nodes() {
        int least = Integer.MAX_VALUE;
        for (NodePoolBudget budget : pool.disruption().budgets()) {
            if (applies(budget)) {
                least = Math.min(least, leftOf(budget));
            }
        }
        return least;
    }

    /** Each budget that has nothing left once that many more nodes have been taken. */
    List<NodePoolBlocker.NotEnoughBudget> usedUpAfter(int taken) {
        return pool.disruption().budgets().stream()
                .filter(budget -> applies(budget) && leftOf(budget) <= taken)
                .map(budget -> new NodePoolBlocker.NotEnoughBudget(
                        pool.name(),
                        reason.toString(),
                        budget.nodes().asWritten(),
                        budget.nodes().of(initialized),
                        unavailable,
                        taken,
                        budget.schedule().map(Object::toString),
                        budget.schedule()
                                .flatMap(schedule -> schedule.nextChangeAfter(now))
                                .map(change -> Duration.between(now, change))))
                .toList();
    }

    private int leftOf(NodePoolBudget budget) {
        return Math.max(0, budget.nodes().of(initialized) - unavailable);
    }

    private boolean applies(NodePoolBudget budget) {
        return (budget.reasons().isEmpty() || budget.reasons().contains(reason))
                && budget.schedule().map(schedule -> schedule.isActiveAt(now)).orElse(true);
    }
}
