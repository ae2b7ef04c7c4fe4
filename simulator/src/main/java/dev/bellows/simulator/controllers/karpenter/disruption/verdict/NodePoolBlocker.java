package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.Optional;

/** Something in the {@code spec.disruption} of the node's NodePool. */
public sealed interface NodePoolBlocker extends DisruptionBlocker {
    String nodePool();

    private static Optional<Blocker.Cause> ofPool(Blocker.Rule rule, String nodePool) {
        return Optional.of(Blocker.Cause.of(rule, "NodePool", nodePool));
    }

    /** {@code consolidateAfter: Never}. */
    record NeverConsolidates(String nodePool) implements NodePoolBlocker {
        @Override
        public Optional<Blocker.Cause> cause(String node) {
            return ofPool(Blocker.Rule.CONSOLIDATE_AFTER, nodePool);
        }

        @Override
        public Verdict verdict() {
            return Verdict.NOT_CONSOLIDATABLE;
        }

        @Override
        public String describe() {
            return "NodePool " + nodePool + " has consolidateAfter: Never";
        }
    }

    /** {@code consolidationPolicy: WhenEmpty}, and the node has pods to move. */
    record OnlyWhenEmpty(String nodePool, int pods) implements NodePoolBlocker {
        @Override
        public Optional<Blocker.Cause> cause(String node) {
            return ofPool(Blocker.Rule.CONSOLIDATION_POLICY, nodePool);
        }

        @Override
        public Verdict verdict() {
            return Verdict.NOT_CONSOLIDATABLE;
        }

        @Override
        public String describe() {
            return "NodePool " + nodePool + " has consolidationPolicy: WhenEmpty, and the node runs "
                    + BlockerWords.counted(pods, "pod");
        }
    }

    /** Less than {@code consolidateAfter} has passed since it was initialized, or a pod last came or went. */
    record TooSoon(String nodePool, Duration consolidateAfter, Duration left) implements NodePoolBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NOT_CONSOLIDATABLE;
        }

        @Override
        public String describe() {
            return "NodePool " + nodePool + " has consolidateAfter: " + Durations.format(consolidateAfter)
                    + ", which leaves " + Durations.format(left) + " to wait if no pod comes or goes";
        }
    }

    /**
     * The tightest of the pool's active budgets is used up.
     *
     * @param reason Karpenter's word for why the node would go
     * @param nodes the budget's {@code nodes}, as written
     * @param allowed what that comes to
     * @param unavailable the pool's nodes that are not ready or being deleted
     * @param taken those that the next command takes
     * @param schedule the budget's schedule and duration
     * @param left until that schedule ends
     */
    record NotEnoughBudget(
            String nodePool,
            String reason,
            String nodes,
            int allowed,
            int unavailable,
            int taken,
            Optional<String> schedule,
            Optional<Duration> left)
            implements NodePoolBlocker {
        @Override
        public Optional<Blocker.Cause> cause(String node) {
            return allowed == 0 && schedule.isEmpty()
                    ? ofPool(Blocker.Rule.NODE_POOL_BUDGET, nodePool)
                    : Optional.empty();
        }

        @Override
        public Verdict verdict() {
            return Verdict.NOT_ENOUGH_BUDGET;
        }

        @Override
        public String describe() {
            return "NodePool " + nodePool + "'s budget (nodes: " + nodes
                    + schedule.map(text -> ", " + text).orElse("") + ") lets " + BlockerWords.counted(allowed, "node")
                    + " go as " + reason
                    + left.map(time -> " for the next " + Durations.format(time))
                            .orElse("")
                    + (unavailable == 0 ? "" : "; not ready or being deleted: " + unavailable)
                    + (taken == 0 ? "" : "; the next command takes " + taken);
        }
    }
}
