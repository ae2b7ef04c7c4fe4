package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.UpdateStrategy;
import dev.bellows.simulator.model.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How many old and new pods a Rollout has at each step of an update. Blue-green is a case of traffic routing: one step
 * at the preview's size, and a pause.
 *
 * @param steps after the last of them, all replicas are new
 * @param minPodsPerReplicaSet only with traffic routing
 * @param scaleDownDelaySeconds how long the old pods stay after an update
 * @param resumeAt the step that the input's pods are at, if some are outdated
 * @param pausedSince when the pause of that step began, if it has
 * @param hasUnmodelledSteps whether an update would also run an analysis, an experiment or a plug-in
 */
public record RolloutStrategy(
        StableScaling scaling,
        List<RolloutStep> steps,
        int maxWeight,
        DisruptionBudget.Amount maxSurge,
        DisruptionBudget.Amount maxUnavailable,
        int minPodsPerReplicaSet,
        int scaleDownDelaySeconds,
        int resumeAt,
        Optional<Instant> pausedSince,
        boolean hasUnmodelledSteps,
        Optional<WorkloadRef> workloadRef)
        implements UpdateStrategy {
    public static final String TEMPLATE_HASH = "rollouts-pod-template-hash";

    /** What becomes of the stable pods during an update. */
    public enum StableScaling {
        /** A canary without traffic routing: old and new pods share the replicas, within surge and unavailability. */
        SHARED,
        /** They all stay to the end. */
        STABLE_STAYS,
        /** They follow their share of the traffic, once that has moved. */
        DYNAMIC_STABLE
    }

    /** So many pods of the new template, and of the stable one. */
    record Counts(int canary, int stable) {
        long total() {
            return (long) canary + stable;
        }
    }

    public RolloutStrategy {
        steps = List.copyOf(steps);
    }

    /** What a step settles at. The one after the last is the promotion. */
    Counts countsAt(int index, int replicas) {
        if (replicas == 0) {
            return new Counts(0, 0);
        }
        if (index >= steps.size()) {
            return new Counts(replicas, scaling == StableScaling.STABLE_STAYS ? replicas : 0);
        }
        RolloutStep step = steps.get(index);
        if (scaling == StableScaling.SHARED) {
            return nearestSplit(step.weight(), replicas);
        }
        return new Counts(
                step.replicas().orElse(routedPods(step.scaleWeight(), replicas)),
                scaling == StableScaling.STABLE_STAYS ? replicas : routedPods(maxWeight - step.weight(), replicas));
    }

    private int routedPods(int weight, int replicas) {
        int pods = (int) (((long) weight * replicas + maxWeight - 1) / maxWeight);
        return pods == 0 ? 0 : Math.max(pods, Math.min(minPodsPerReplicaSet, replicas));
    }

    /**
     * Without a router the pods' numbers are the weights, so Argo takes the split that comes nearest, with one more pod
     * if it may surge. Neither side is left empty where that can be helped, and a half rounds up.
     */
    private Counts nearestSplit(int weight, int replicas) {
        boolean maySurge = maxSurge.of(replicas) > 0;
        boolean mayBeEmpty = weight == 0 || weight == maxWeight || (replicas == 1 && !maySurge);
        int below = (int) ((long) weight * replicas / maxWeight);
        int above = (int) (((long) weight * replicas + maxWeight - 1) / maxWeight);
        List<Counts> splits = new ArrayList<>();
        for (int total = replicas; total <= replicas + (maySurge ? 1 : 0); total++) {
            if (above < total || mayBeEmpty) {
                splits.add(new Counts(above, total - above));
            }
            boolean isHalf = (long) weight * total % maxWeight * 2 == maxWeight;
            if (!isHalf && (below > 0 || mayBeEmpty)) {
                splits.add(new Counts(below, total - below));
            }
        }
        return splits.stream()
                .min(Comparator.comparingDouble(
                        split -> Math.abs((double) split.canary() * maxWeight / split.total() - weight)))
                .orElse(new Counts(0, replicas));
    }

    /** How many pods a shared canary may lack. One, if rounding would otherwise let nothing move. */
    int unavailable(int replicas) {
        int pods = maxUnavailable.percent()
                ? (int) ((long) maxUnavailable.value() * replicas / 100)
                : maxUnavailable.value();
        return maxSurge.of(replicas) == 0 ? Math.max(1, pods) : pods;
    }

    /** Each step's new pods start while the old ones of the step before still run. */
    @Override
    public int peakSurge(int replicas) {
        long peak = replicas;
        int stable = replicas;
        for (int step = 0; step <= steps.size(); step++) {
            Counts counts = countsAt(step, replicas);
            peak = Math.max(peak, (long) counts.canary() + Math.max(stable, counts.stable()));
            stable = counts.stable();
        }
        int surge = (int) (peak - replicas);
        return scaling == StableScaling.SHARED ? Math.min(surge, maxSurge.of(replicas)) : surge;
    }

    @Override
    public boolean mayStopOldPodsFirst(int replicas) {
        return scaling == StableScaling.SHARED && unavailable(replicas) > 0;
    }

    @Override
    public boolean needsWholeSurge() {
        return scaling != StableScaling.SHARED;
    }

    @Override
    public String revisionLabel() {
        return TEMPLATE_HASH;
    }

    @Override
    public Optional<Ref> templateSource() {
        return workloadRef.map(WorkloadRef::workload);
    }

    /** Absent for a workload that is no Rollout. */
    static Optional<RolloutStrategy> of(Workload workload) {
        return workload.lifecycle()
                .updateStrategy()
                .filter(RolloutStrategy.class::isInstance)
                .map(RolloutStrategy.class::cast);
    }
}
