package dev.bellows.simulator.controllers.karpenter.state;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.DoNotDisrupt;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Taint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What keeps Karpenter from evicting a bound pod. Times are seconds from the start of the run. */
public final class PodEviction {
    private static final Taint DISRUPTED = new Taint(KarpenterLabels.DISRUPTED, "", Taint.Effect.NO_SCHEDULE);

    private PodEviction() {}

    /** Whether its {@code do-not-disrupt} annotation holds. */
    public static boolean isProtected(PodBatch pod, long second) {
        return pod.shape().spec().doNotDisrupt().isPresent()
                && !pod.shape().isTerminating()
                && pod.shape().spec().doNotDisrupt().get().isActive(sinceStart(pod, second));
    }

    /** For how much longer a protected pod is so; absent for no end in sight. */
    public static Optional<Duration> protectionLeft(PodBatch pod, long second) {
        return pod.shape()
                .spec()
                .doNotDisrupt()
                .flatMap(DoNotDisrupt::duration)
                .flatMap(whole -> sinceStart(pod, second).map(whole::minus));
    }

    private static Optional<Duration> sinceStart(PodBatch pod, long second) {
        long start =
                pod.startTime() == PodBatch.NEVER && pod instanceof LivePod live ? live.startedAt() : pod.startTime();
        return start == PodBatch.NEVER ? Optional.empty() : Optional.of(Duration.ofSeconds(second - start));
    }

    /** Karpenter tells a static pod by its owner, whether or not it has the mirror annotation, and never evicts it. */
    public static boolean isOwnedByNode(PodBatch pod) {
        Ref controller = pod.controller();
        return controller != null && controller.kind().equals("Node");
    }

    /** Whether it tolerates the taint of a node that is being disrupted. */
    public static boolean toleratesDisruption(PodShape pod) {
        return DISRUPTED.isToleratedBy(pod.tolerations());
    }

    /** The PodDisruptionBudgets over such a pod; none over one that a drain does not evict. */
    public static List<LiveBudget> budgetsOver(CompiledShape shape, LiveBudgets budgets) {
        List<LiveBudget> selecting = budgets.selecting(shape);
        boolean exempt = selecting.isEmpty()
                || shape.isTerminating()
                || shape.spec().role() == PodShape.Role.MIRROR
                || toleratesDisruption(shape.spec());
        return exempt ? List.of() : selecting;
    }

    /** Whether a drain can expect to evict it: it is not protected, under two budgets, or under one that never allows any. */
    public static boolean isPossible(PodBatch pod, LiveBudgets budgets, long second) {
        List<LiveBudget> over = budgetsOver(pod.shape(), budgets);
        return !isProtected(pod, second)
                && (over.isEmpty()
                        || (over.size() == 1 && !neverAllows(over.get(0).spec())));
    }

    private static boolean neverAllows(DisruptionBudget budget) {
        return budget.maxUnavailable().filter(amount -> amount.value() == 0).isPresent()
                || budget.minAvailable()
                        .filter(amount -> amount.percent() && amount.value() == 100)
                        .isPresent();
    }
}
