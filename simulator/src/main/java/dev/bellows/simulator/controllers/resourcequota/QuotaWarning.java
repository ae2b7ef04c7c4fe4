package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;
import dev.bellows.simulator.decision.QuotaHold;
import java.util.List;

/** What applying ResourceQuotas finds. */
enum QuotaWarning implements WarningCode {
    /** A ResourceQuota refuses pods, so no node is added for them. */
    PODS_HELD_BY_QUOTA;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.FINDING;
    }

    /** One for all, since the commands that only weigh costs show nothing else of them. */
    static List<Diagnostic> of(List<QuotaHold> holds) {
        String more = holds.size() > 1 ? " (and " + (holds.size() - 1) + " more like it)" : "";
        return holds.stream()
                .limit(1)
                .map(hold -> PODS_HELD_BY_QUOTA.of("pods of " + hold.workload() + " are held back, as "
                        + hold.refusal().describe() + more))
                .toList();
    }
}
