package dev.bellows.simulator.controllers.rollouts;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one Rollout's replicas, and takes a new template through the steps of its strategy. */
final class RolloutController extends WorkloadController {
    private static final long NOT_PAUSED = -1;

    private final Function<Ref, Optional<WorkloadController>> workloads;
    private final Set<LivePod> current = new LinkedHashSet<>();
    private final Set<LivePod> stable = new LinkedHashSet<>();

    /** Pods of earlier templates, with the second at which each goes. */
    private final Map<LivePod, Long> retired = new LinkedHashMap<>();

    private RolloutStrategy strategy;
    private PodShape currentShape;

    /** Null unless an update is under way. */
    private @Nullable PodShape stableShape;

    private int step;

    /** The last step whose new pods were ready, so that its share of the traffic has moved; -1 for none. */
    private int routedStep;

    private long pauseEnd = NOT_PAUSED;

    /** Only for the step at which the input is. */
    private Optional<Instant> pausedSince;

    private boolean skippedAnalysis;
    private boolean migrated;
    private int migratedPods;

    RolloutController(
            Workload workload, RolloutStrategy strategy, Function<Ref, Optional<WorkloadController>> workloads) {
        super(workload);
        this.strategy = strategy;
        this.workloads = workloads;
        currentShape = workload.shape();
        step = strategy.resumeAt();
        routedStep = step - 1;
        pausedSince = strategy.pausedSince();
    }

    @Override
    public List<LivePod> pods() {
        return Stream.of(retired.keySet(), stable, current).flatMap(Set::stream).toList();
    }

    @Override
    protected void adopt(Pod found, LivePod pod) {
        if (workload().isOutdated(found)) {
            stable.add(pod);
            stableShape = found.shape();
        } else {
            current.add(pod);
            migratedPods += pod.isReady() ? 1 : 0;
        }
    }

    @Override
    protected void applied(ControlPlane plane, boolean newTemplate) {
        List<RolloutStep> earlierSteps = strategy.steps();
        strategy = RolloutStrategy.of(workload()).orElse(strategy);
        if (newTemplate) {
            startUpdate(plane);
        } else if (!earlierSteps.equals(strategy.steps())) {
            startAt(0);
        }
    }

    private void startUpdate(ControlPlane plane) {
        boolean rollsBack = workload().shape().equals(stableShape);
        if (stableShape == null || rollsBack) {
            List<LivePod> returning = List.copyOf(stable);
            stable.clear();
            stable.addAll(current);
            current.clear();
            current.addAll(returning);
            stableShape = currentShape;
        } else {
            // The canary is superseded, and the stable pods are still those to replace.
            deletePods(plane, current, current.size());
        }
        currentShape = workload().shape();
        // Argo scales the referenced Deployment down only at a Rollout's first revision.
        migrated = true;
        startAt(rollsBack ? strategy.steps().size() : 0);
    }

    private void startAt(int index) {
        step = index;
        routedStep = -1;
        pausedSince = Optional.empty();
        pauseEnd = NOT_PAUSED;
    }

    @Override
    public void delete(ControlPlane plane) {
        stableShape = null;
        migrated = true;
        super.delete(plane);
    }

    @Override
    public void podChanged(LivePod pod) {
        noteOrphan(pod);
        if (pod.endReason() != null && !current.remove(pod) && !stable.remove(pod)) {
            retired.remove(pod);
        }
    }

    @Override
    public void reconcile(ControlPlane plane) {
        int replicas = workload().replicas();
        while (stableShape != null && reachStep(plane, stableShape, replicas) && hasWaited(plane)) {
            skippedAnalysis |= strategy.hasUnmodelledSteps();
            pauseEnd = NOT_PAUSED;
            pausedSince = Optional.empty();
            if (step++ >= strategy.steps().size()) {
                promote(plane);
            }
        }
        if (stableShape == null) {
            resize(plane, current, currentShape, replicas);
            scaleDownReferenced(plane, replicas);
        }
        for (LivePod pod : List.copyOf(retired.keySet())) {
            if (retired.getOrDefault(pod, Clock.NEVER) <= plane.now()) {
                plane.end(pod, LivePod.EndReason.DELETED);
            }
        }
    }

    /** Moves towards the step's numbers, and says whether they are reached. */
    private boolean reachStep(ControlPlane plane, PodShape oldShape, int replicas) {
        RolloutStrategy.Counts wanted = strategy.countsAt(step, replicas);
        if (strategy.scaling() == RolloutStrategy.StableScaling.SHARED) {
            share(plane, oldShape, wanted, replicas);
            return ready(current) >= wanted.canary() && stable.size() <= wanted.stable();
        }
        resize(plane, current, currentShape, wanted.canary());
        boolean reached = ready(current) >= wanted.canary();
        if (reached) {
            routedStep = step;
        }
        int serving = routedStep < 0
                ? replicas
                : strategy.countsAt(routedStep, replicas).stable();
        // Old pods that are only waiting to go are not made up to their number.
        int kept = reached && step >= strategy.steps().size() ? Math.min(stable.size(), serving) : serving;
        resize(plane, stable, oldShape, kept);
        return reached;
    }

    private void share(ControlPlane plane, PodShape oldShape, RolloutStrategy.Counts wanted, int replicas) {
        long maxPods = (long) replicas + strategy.maxSurge().of(replicas);
        grow(plane, stable, oldShape, Math.min(wanted.stable(), maxPods - current.size()));
        grow(plane, current, currentShape, Math.min(wanted.canary(), maxPods - stable.size()));
        int needed = replicas - strategy.unavailable(replicas);
        deletePods(plane, current, Math.min(current.size() - wanted.canary(), current.size() + ready(stable) - needed));
        deletePods(plane, stable, Math.min(stable.size() - wanted.stable(), stable.size() + ready(current) - needed));
    }

    private boolean hasWaited(ControlPlane plane) {
        if (workload().lifecycle().partition() > 0) {
            return false;
        }
        long seconds = pauseSeconds();
        if (pauseEnd == NOT_PAUSED && seconds > 0) {
            long start = Math.min(
                    plane.now(), pausedSince.map(plane.clock()::secondOf).orElse(plane.now()));
            pauseEnd = seconds == RolloutStep.UNTIL_PROMOTED ? Clock.NEVER : Math.max(plane.now(), start + seconds);
            if (pauseEnd != Clock.NEVER && pauseEnd > plane.now()) {
                plane.wakeAt(pauseEnd, this);
            }
        }
        return plane.now() >= pauseEnd;
    }

    private long pauseSeconds() {
        boolean hasStep = step < strategy.steps().size() && workload().replicas() > 0;
        return hasStep ? strategy.steps().get(step).pauseSeconds() : 0;
    }

    private void promote(ControlPlane plane) {
        long end = plane.now() + strategy.scaleDownDelaySeconds();
        stable.forEach(pod -> retired.put(pod, end));
        stable.clear();
        stableShape = null;
        if (end > plane.now()) {
            plane.wakeAt(end, this);
        }
    }

    private void scaleDownReferenced(ControlPlane plane, int replicas) {
        WorkloadRef source = strategy.workloadRef().orElse(null);
        if (migrated || source == null || source.scaleDown() == WorkloadRef.ScaleDown.NEVER) {
            return;
        }
        int ready = ready(current);
        migrated = ready >= replicas;
        int handedOver = source.scaleDown() == WorkloadRef.ScaleDown.PROGRESSIVELY ? ready - migratedPods : 0;
        migratedPods = Math.max(migratedPods, ready);
        if (migrated || handedOver > 0) {
            workloads
                    .apply(source.workload())
                    .ifPresent(deployment -> deployment.scale(
                            plane,
                            migrated ? 0 : Math.max(0, deployment.workload().replicas() - handedOver)));
        }
    }

    private void resize(ControlPlane plane, Set<LivePod> pods, PodShape shape, int wanted) {
        deletePods(plane, pods, pods.size() - wanted);
        grow(plane, pods, shape, wanted);
    }

    private void grow(ControlPlane plane, Set<LivePod> pods, PodShape shape, long wanted) {
        while (pods.size() + orphans() < wanted && mayCreate(plane, Ref.REPLICA_SET)) {
            pods.add(create(plane, shape));
        }
    }

    private static int ready(Set<LivePod> pods) {
        return (int) pods.stream().filter(LivePod::isReady).count();
    }

    /** What its owner should know at the end of a run. */
    List<Diagnostic> warnings() {
        List<Diagnostic> warnings = new ArrayList<>();
        String name = "Rollout " + workload().ref().qualifiedName();
        if (stableShape != null && pauseEnd == Clock.NEVER) {
            warnings.add(
                    RolloutWarning.ROLLOUT_AWAITS_PROMOTION.of(
                            name + " waits to be promoted, so it keeps "
                                    + stable.size() + " old and " + current.size()
                                    + " new pods to the end of the run; to see the rest"
                                    + " of the update, give the pause a duration, or set autoPromotionEnabled and autoPromotionSeconds"));
        }
        if (skippedAnalysis) {
            warnings.add(RolloutWarning.ROLLOUT_ANALYSIS_ASSUMED.of(name
                    + ": its analyses, experiments and plug-ins are taken to succeed at once, and to have no pods"));
        }
        return warnings;
    }
}
