package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.SchedulingQueue;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.model.Ref;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Gathers pods into batches, and runs a provisioning pass for each, like Karpenter's batcher and provisioner. */
final class ProvisioningLoop {
    /** How often a pod that still waits, or a node that is still being disrupted, asks for another pass. */
    private static final long REQUEUE_MILLIS = 10_000;

    private static final Duration MIN_NOMINATION = Duration.ofSeconds(10);

    private final ControlPlane plane;
    private final Clock clock;
    private final SchedulingQueue queue;
    private final KarpenterInformer cluster;
    private final Provisioner provisioner;
    private final NodeClaimLauncher launcher;
    private final NodeClaimLifecycle lifecycle;
    private final DoubleAnswers doubleAnswers;
    private final FullNodePools fullPools;
    private final long idleMillis;
    private final long maxMillis;
    private final Duration nomination;

    private long triggersSeen;
    private long openedAt = Clock.NEVER;
    private long closesAt = Clock.NEVER;
    private long requeueAt = Clock.NEVER;

    /** The version of the cluster in which a pass placed no pod. Until it changes, another would place none either. */
    private long futileIn = -1;

    ProvisioningLoop(NodeAutoscaler.Context context, KarpenterParts parts) {
        plane = context.plane();
        clock = plane.clock();
        queue = context.queue();
        cluster = parts.cluster();
        provisioner = parts.provisioner();
        launcher = parts.launcher();
        lifecycle = parts.lifecycle();
        doubleAnswers = new DoubleAnswers(context);
        fullPools = new FullNodePools(plane);
        plane.observe(fullPools);
        KarpenterSettings settings = KarpenterSpec.in(context.specs()).settings();
        idleMillis = settings.batchIdleDuration().toMillis();
        maxMillis = settings.batchMaxDuration().toMillis();
        nomination = Collections.max(
                List.of(MIN_NOMINATION, settings.batchMaxDuration().multipliedBy(2)));
    }

    void tick() {
        doubleAnswers.tick();
        long now = clock.nowMillis();
        long triggers = queue.unschedulableCount() + lifecycle.markings();
        if (triggers != triggersSeen) {
            triggersSeen = triggers;
            futileIn = -1;
            trigger(now);
        } else if (now >= nextRequeue()) {
            trigger(now);
        }
        if (now >= closesAt) {
            long opened = openedAt;
            openedAt = Clock.NEVER;
            closesAt = Clock.NEVER;
            boolean needed = pass();
            requeueAt = needed ? Math.max(opened + REQUEUE_MILLIS, now + clock.tickMillis()) : Clock.NEVER;
        }
    }

    private void trigger(long now) {
        openedAt = Math.min(openedAt, now);
        closesAt = Math.min(now + idleMillis, openedAt + maxMillis);
        requeueAt = Clock.NEVER;
    }

    private long nextRequeue() {
        if (requeueAt == Clock.NEVER || futileIn == cluster.version()) {
            return Clock.NEVER;
        }
        return PollingTimes.first(requeueAt, REQUEUE_MILLIS, clock.nowMillis());
    }

    long nextTickMillis() {
        return Math.min(closesAt, nextRequeue());
    }

    /** Whether pods still wait, or nodes are still being disrupted. */
    private boolean pass() {
        cluster.refresh();
        List<PodsToPlace> pods = pendingPods();
        int pending = pods.size();
        if (lifecycle.hasMarked()) {
            pods.addAll(provisioner.podsOnDeletingNodes(plane.cluster().budgets(), plane.now()));
        }
        if (pods.isEmpty()) {
            return lifecycle.hasMarked();
        }
        PassResult result = provisioner.schedule(pods, random());
        fullPools.passed(result.unplaced());
        for (PassResult.Nomination one : result.nominations()) {
            nominate(one.node());
            if (!one.node().isInitialized()) {
                doubleAnswers.answered(one.pods());
            }
        }
        launcher.launch(result.nodeClaims(), Change.Reason.SCALE_UP, describe(result))
                .keySet()
                .forEach(claim -> claim.pods().forEach(doubleAnswers::answered));
        boolean futile = result.nominations().isEmpty() && result.nodeClaims().isEmpty() && !lifecycle.hasMarked();
        futileIn = futile ? cluster.version() : -1;
        return pending > 0 || lifecycle.hasMarked();
    }

    /** Keeps the node from being disrupted while pods are on their way to it. */
    void nominate(StateNode node) {
        LiveNodeClaim claim = lifecycle.of(node);
        if (claim != null) {
            claim.nominatedUntil = plane.now() + Clock.seconds(nomination);
        }
    }

    private static String describe(PassResult result) {
        List<PodsToPlace> pods = result.nodeClaims().stream()
                .flatMap(claim -> claim.pods().stream())
                .toList();
        long pending = pods.stream()
                .filter(PodsToPlace::isPending)
                .mapToLong(PodsToPlace::count)
                .sum();
        long moving = pods.stream().mapToLong(PodsToPlace::count).sum() - pending;
        List<String> parts = new ArrayList<>();
        if (pending > 0) {
            parts.add(pending + (pending == 1 ? " pending pod" : " pending pods"));
        }
        if (moving > 0) {
            parts.add(moving + (moving == 1 ? " pod" : " pods") + " of nodes that are going");
        }
        return "for a batch of " + String.join(" and ", parts);
    }

    List<PodsToPlace> pendingPods() {
        List<PodsToPlace> pods = new ArrayList<>();
        queue.pending().forEach(pod -> pods.add(PodsToPlace.pending(pod, 1)));
        return pods;
    }

    private SplittableRandom random() {
        return plane.chance().at("karpenter-pass", clock.moment());
    }

    /** Of each limit that kept pods waiting for long. */
    List<Diagnostic> limitWarnings(long end) {
        return fullPools.warnings(end);
    }

    /** The pending pods that no NodePool can take, by workload. */
    List<Unschedulable> unschedulable() {
        cluster.refresh();
        Map<Ref, Unschedulable> stuck = new LinkedHashMap<>();
        for (PassResult.Unplaced one :
                provisioner.schedule(pendingPods(), random()).unplaced()) {
            Ref workload = one.pods().batch().workload();
            stuck.merge(
                    workload,
                    new Unschedulable(workload, one.pods().count(), one.reasons()),
                    (first, next) -> new Unschedulable(workload, first.pods() + next.pods(), first.reasons()));
        }
        return List.copyOf(stuck.values());
    }
}
