package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.NodeClaim;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.DisruptionBlocker;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.NodeBlocker;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.NodePoolBlocker;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.PodBlocker;
import dev.bellows.simulator.controllers.karpenter.state.PodEviction;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Which nodes each method may look at, at one moment. Every rule hands its blockers to a predicate, and goes on while
 * that says so: a loop stops at the first, and an explanation collects them all.
 */
final class CandidateRules {
    private final LiveBudgets budgets;
    private final DisruptionMoment moment;

    CandidateRules(LiveBudgets budgets, DisruptionMoment moment) {
        this.budgets = budgets;
        this.moment = moment;
    }

    boolean admits(ObservedNode node, DisruptionReason reason) {
        return admitsButForPods(node, reason) && (skipsPods(node, reason) || checkPods(node, blocker -> false));
    }

    /** The part of {@link #admits} that is quick to tell. */
    boolean admitsButForPods(ObservedNode node, DisruptionReason reason) {
        return switch (reason) {
            case EMPTY ->
                node.isEmpty() && checkNode(node, blocker -> false) && checkPolicy(node, reason, blocker -> false);
            case DRIFTED -> node.drift(moment.now()).isPresent() && checkNode(node, blocker -> false);
            case UNDERUTILIZED -> checkNode(node, blocker -> false) && checkPolicy(node, reason, blocker -> false);
        };
    }

    /** All that keep a managed node from being a candidate for that reason, in the order of Karpenter's checks. */
    List<DisruptionBlocker> blockers(ObservedNode node, DisruptionReason reason) {
        List<DisruptionBlocker> found = new ArrayList<>();
        checkNode(node, found::add);
        if (!skipsPods(node, reason)) {
            Set<List<Object>> named = new HashSet<>();
            checkPods(node, blocker -> !named.add(kindOf(blocker)) || found.add(blocker));
        }
        if (node.hasPool() && node.node().isInitialized() && reason != DisruptionReason.DRIFTED) {
            checkPolicy(node, reason, found::add);
        }
        return found;
    }

    /** Equal for the blockers that one change would lift. */
    private static List<Object> kindOf(PodBlocker blocker) {
        Object cause = blocker instanceof PodBlocker.NotEnoughPdb held ? held.budget() : blocker.verdict();
        return List.of(blocker.workload(), cause);
    }

    /** A drain that has a deadline ends whatever the pods say, so drift does not ask them. */
    private static boolean skipsPods(ObservedNode node, DisruptionReason reason) {
        return reason == DisruptionReason.DRIFTED
                && node.claim().terminationGracePeriod().isPresent();
    }

    private boolean checkNode(ObservedNode observed, Predicate<? super NodeBlocker> goOn) {
        StateNode node = observed.node();
        NodeClaim claim = observed.claim();
        return (node.isInitialized()
                        || goOn.test(new NodeBlocker.NotInitialized(claim.stage() == NodeClaim.Stage.REGISTERED)))
                && (!node.isDeleting() || goOn.test(new NodeBlocker.Deleting()))
                && (!moment.nominated().test(node) || goOn.test(new NodeBlocker.Nominated()))
                && (!claim.doNotDisrupt() || goOn.test(new NodeBlocker.NodeAnnotation()))
                && (observed.hasPool()
                        || goOn.test(new NodeBlocker.NodePoolNotFound(
                                observed.poolName().orElseThrow())));
    }

    private boolean checkPods(ObservedNode node, Predicate<? super PodBlocker> goOn) {
        for (NodePodSummary.SameShape same : node.pods().byShape()) {
            if (same.shape().spec().doNotDisrupt().isPresent() && !checkAnnotations(same, goOn)) {
                return false;
            }
        }
        for (NodePodSummary.SameShape same : node.pods().byShape()) {
            List<LiveBudget> over = PodEviction.budgetsOver(same.shape(), budgets);
            if (!over.isEmpty() && !checkBudgets(same, over, goOn)) {
                return false;
            }
        }
        return true;
    }

    private boolean checkAnnotations(NodePodSummary.SameShape same, Predicate<? super PodBlocker> goOn) {
        for (PodBatch pod : same.pods()) {
            if (PodEviction.isProtected(pod, moment.second())
                    && !goOn.test(new PodBlocker.PodAnnotation(
                            pod.label(), pod.workload(), PodEviction.protectionLeft(pod, moment.second())))) {
                return false;
            }
        }
        return true;
    }

    private boolean checkBudgets(
            NodePodSummary.SameShape same, List<LiveBudget> over, Predicate<? super PodBlocker> goOn) {
        if (over.size() == 1 && over.get(0).allowed() > 0) {
            return true;
        }
        for (PodBatch pod : same.pods()) {
            if (PodEviction.isOwnedByNode(pod)) {
                continue;
            }
            if (over.size() > 1 && !goOn.test(multiplePdbs(pod, over))) {
                return false;
            }
            for (LiveBudget budget : over) {
                DisruptionBudget spec = budget.spec();
                boolean exempt =
                        spec.alwaysAllowsUnhealthy() && moment.unready().test(pod);
                if (!exempt
                        && budget.allowed() <= 0
                        && !goOn.test(
                                new PodBlocker.NotEnoughPdb(pod.label(), pod.workload(), refTo(spec), ruleOf(spec)))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static PodBlocker multiplePdbs(PodBatch pod, List<LiveBudget> over) {
        List<Ref> names = over.stream()
                .map(budget -> refTo(budget.spec()))
                .sorted(Comparator.comparing(Ref::name))
                .toList();
        return new PodBlocker.MultiplePdbs(pod.label(), pod.workload(), names);
    }

    private static Ref refTo(DisruptionBudget budget) {
        return new Ref(Ref.DISRUPTION_BUDGET, budget.namespace(), budget.name());
    }

    private static Optional<String> ruleOf(DisruptionBudget budget) {
        return budget.minAvailable()
                .map(amount -> "minAvailable: " + amount.asWritten())
                .or(() -> budget.maxUnavailable().map(amount -> "maxUnavailable: " + amount.asWritten()));
    }

    private boolean checkPolicy(ObservedNode node, DisruptionReason reason, Predicate<DisruptionBlocker> goOn) {
        String pool = node.pool().name();
        NodePool.Disruption policy = node.pool().disruption();
        boolean moves = reason == DisruptionReason.UNDERUTILIZED;
        return (!moves
                        || !policy.onlyWhenEmpty()
                        || goOn.test(new NodePoolBlocker.OnlyWhenEmpty(
                                pool, node.pods().movable())))
                && checkWait(node, goOn)
                && (!moves || node.membership().known() || goOn.test(new NodeBlocker.UnknownOffering(pool)));
    }

    private boolean checkWait(ObservedNode node, Predicate<DisruptionBlocker> goOn) {
        NodePool pool = node.pool();
        Optional<Instant> from = node.consolidatableFrom();
        if (from.isEmpty()) {
            return goOn.test(new NodePoolBlocker.NeverConsolidates(pool.name()));
        }
        return !moment.now().isBefore(from.get())
                || goOn.test(new NodePoolBlocker.TooSoon(
                        pool.name(),
                        pool.disruption().consolidateAfter().orElseThrow(),
                        Duration.between(moment.now(), from.get())));
    }

    /** The moments, past ones too, at which time alone changes what the rules say of a node that has a pool. */
    void forEachDeadline(ObservedNode node, Consumer<Instant> action) {
        node.consolidatableFrom().ifPresent(action);
        if (node.membership().unlisted()) {
            action.accept(PoolMembership.unlistedFrom(node.claim()));
        }
        for (NodePodSummary.SameShape same : node.pods().byShape()) {
            if (same.shape().spec().doNotDisrupt().isPresent()) {
                for (PodBatch pod : same.pods()) {
                    PodEviction.protectionLeft(pod, moment.second())
                            .map(moment.now()::plus)
                            .ifPresent(action);
                }
            }
        }
    }
}
