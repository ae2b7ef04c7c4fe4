package dev.bellows.simulator.controllers.karpenter.api;

import dev.bellows.simulator.model.DisruptionBudget;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One of a NodePool's disruption budgets.
 *
 * @param reasons empty for all
 * @param schedule absent for a budget that is always active
 */
public record NodePoolBudget(
        DisruptionBudget.Amount nodes, List<DisruptionReason> reasons, Optional<Schedule> schedule) {
    /** That of a pool that states none. */
    public static final NodePoolBudget DEFAULT =
            new NodePoolBudget(new DisruptionBudget.Amount(10, true), List.of(), Optional.empty());

    /** A cron schedule in UTC with its duration. {@code toString()} gives both as the manifest has them. */
    public interface Schedule {
        boolean isActiveAt(Instant time);

        /** The first moment after that one at which {@link #isActiveAt} may change; absent for never. */
        Optional<Instant> nextChangeAfter(Instant time);
    }

    public NodePoolBudget {
        reasons = List.copyOf(reasons);
    }
}
