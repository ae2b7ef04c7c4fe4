package dev.bellows.simulator.controllers.clusterautoscaler.scaledown;

import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides, pod by pod, whether a pod lets its node be drained. */
final class DrainRules {
    /** Upstream writes a terminating pod off this long after its grace period. */
    private static final long TERMINATION_SLACK_SECONDS = 30;

    /** A Deployment or a Rollout stands here for the ReplicaSet that owns its pods, and a CronJob for the Job. */
    private static final Set<String> REPLICATING = Set.of(
            Ref.DEPLOYMENT,
            Ref.ROLLOUT,
            Ref.REPLICA_SET,
            Ref.REPLICATION_CONTROLLER,
            Ref.STATEFUL_SET,
            Ref.JOB,
            Ref.CRON_JOB);

    private final LiveBudgets budgets;
    private final boolean keepCustom;
    private final boolean keepSystem;
    private final boolean keepLocalStorage;
    private final long systemPodSeconds;

    DrainRules(AutoscalerSettings settings, LiveBudgets budgets) {
        this.budgets = budgets;
        keepCustom = settings.get(Flag.SKIP_NODES_WITH_CUSTOM_CONTROLLER_PODS);
        keepSystem = settings.get(Flag.SKIP_NODES_WITH_SYSTEM_PODS);
        keepLocalStorage = settings.get(Flag.SKIP_NODES_WITH_LOCAL_STORAGE);
        systemPodSeconds =
                settings.get(Flag.BLOCKING_SYSTEM_POD_DISRUPTION_TIMEOUT).toSeconds();
    }

    static boolean isLongTerminating(PodBatch pod, long now) {
        return pod.goneAt() < now - TERMINATION_SLACK_SECONDS;
    }

    /** Whether the pod needs another node when its own goes. */
    static boolean moves(PodBatch pod, long now) {
        PodShape spec = pod.shape().spec();
        return spec.role() == PodShape.Role.ORDINARY
                && spec.safeToEvict() != PodShape.SafeToEvict.ON_COMPLETION
                && !isLongTerminating(pod, now);
    }

    /**
     * How a pod that {@link #moves} holds its node, or null if it does not.
     *
     * @param spent the evictions that this loop has already taken from each budget
     */
    @Nullable
    RemovalFinding blocker(LiveNode node, PodBatch pod, Map<LiveBudget, Integer> spent, long now) {
        return find(node, pod, spent, now, finding -> true);
    }

    /** Adds every way in which the pod holds its node, before any budget has been spent. */
    void addBlockers(LiveNode node, PodBatch pod, long now, List<RemovalFinding> all) {
        if (moves(pod, now)) {
            find(node, pod, Map.of(), now, finding -> !all.add(finding));
        } else if (staysUntilCompletion(pod)) {
            all.add(RemovalFinding.heldBy(node, Verdict.BLOCKED_BY_ON_COMPLETION_POD, pod));
        }
    }

    static boolean staysUntilCompletion(PodBatch pod) {
        PodShape spec = pod.shape().spec();
        return spec.safeToEvict() == PodShape.SafeToEvict.ON_COMPLETION && spec.role() == PodShape.Role.ORDINARY;
    }

    /** Offers the findings in upstream's order, and gives the first that is {@code last}. */
    private @Nullable RemovalFinding find(
            LiveNode node, PodBatch pod, Map<LiveBudget, Integer> spent, long now, Predicate<RemovalFinding> last) {
        PodShape spec = pod.shape().spec();
        if (spec.safeToEvict() == PodShape.SafeToEvict.YES) {
            return null;
        }
        RemovalFinding found = null;
        Ref controller = pod.controller();
        if (controller == null || (keepCustom && !REPLICATING.contains(controller.kind()))) {
            found = offer(RemovalFinding.heldBy(node, Verdict.NOT_REPLICATED, pod), last);
        }
        List<LiveBudget> selecting = budgets.selecting(pod.shape());
        if (found == null
                && keepSystem
                && selecting.isEmpty()
                && spec.namespace().equals("kube-system")) {
            if (pod.createdAt() < now - systemPodSeconds) {
                return null;
            }
            found = offer(RemovalFinding.heldBy(node, Verdict.UNMOVABLE_KUBE_SYSTEM_POD, pod), last);
        }
        if (found == null && spec.safeToEvict() == PodShape.SafeToEvict.NO) {
            found = offer(RemovalFinding.heldBy(node, Verdict.NOT_SAFE_TO_EVICT_ANNOTATION, pod), last);
        }
        if (found == null && keepLocalStorage && spec.localVolume().isPresent()) {
            found = offer(RemovalFinding.heldBy(node, Verdict.LOCAL_STORAGE_REQUESTED, pod), last);
        }
        for (LiveBudget budget : selecting) {
            if (found == null && budget.allowed() - spent.getOrDefault(budget, 0) < 1) {
                found = offer(new RemovalFinding(node, Verdict.NOT_ENOUGH_PDB, pod, budget, List.of()), last);
            }
        }
        return found;
    }

    private static @Nullable RemovalFinding offer(RemovalFinding finding, Predicate<RemovalFinding> last) {
        return last.test(finding) ? finding : null;
    }
}
