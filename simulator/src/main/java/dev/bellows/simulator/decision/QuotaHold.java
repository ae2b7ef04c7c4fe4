package dev.bellows.simulator.decision;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Pods of one workload that are never made, because a ResourceQuota refuses them.
 *
 * @param pods in a simulation, those that are still missing at its end
 * @param podSeconds for how long pods were missing in all; 0 in a plan
 * @param refusal the latest
 */
public record QuotaHold(Ref workload, int pods, long podSeconds, Refusal refusal) {
    /**
     * Why a quota refuses a pod. Amounts are millicores for cpu, and otherwise whole units.
     *
     * @param resource as the quota names it, such as {@code limits.cpu}
     * @param unstatedIn the container that does not state it; if absent, the pod needs more than is left
     */
    public record Refusal(Ref quota, String resource, long wanted, long used, long hard, Optional<String> unstatedIn) {
        /** In words, with its numbers. */
        public String describe() {
            return "ResourceQuota " + quota.qualifiedName()
                    + unstatedIn
                            .map(container ->
                                    " names " + resource + ", which container " + container + " does not state")
                            .orElseGet(() -> " allows " + format(hard) + " " + resource + ": " + format(used)
                                    + " used, and a pod needs " + format(wanted));
        }

        private String format(long amount) {
            return Quantities.format(resource.replaceFirst("^(requests|limits)\\.", ""), amount);
        }
    }

    /** Those pods, followed by the ones that quotas hold back: all that no scale-up helps. */
    @Internal
    public static List<Unschedulable> after(List<Unschedulable> unschedulable, List<QuotaHold> holds) {
        return Stream.concat(
                        unschedulable.stream(),
                        holds.stream()
                                .filter(hold -> hold.pods > 0)
                                .map(hold -> new Unschedulable(
                                        hold.workload,
                                        hold.pods,
                                        Map.of("admission", List.of(new Misfit.RefusedByQuota(hold.refusal))))))
                .toList();
    }

    /** The pods of all of them. */
    @Internal
    public static long pods(List<QuotaHold> holds) {
        return holds.stream().mapToLong(hold -> hold.pods).sum();
    }
}
