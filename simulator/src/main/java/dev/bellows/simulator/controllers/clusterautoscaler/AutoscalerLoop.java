package dev.bellows.simulator.controllers.clusterautoscaler;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterHealth;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.ScaleUp;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.ScaleUpPass;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cluster.GroupTemplates;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.controlplane.SchedulingQueue;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the autoscaler's loop when it is due. A loop that would find all as the last one left it, with no timer run out
 * and nothing left to chance, does nothing, and so is skipped.
 */
final class AutoscalerLoop implements RunningNodeAutoscaler, RunObserver {
    private final ControlPlane plane;
    private final LiveCluster cluster;
    private final SchedulingQueue queue;
    private final Map<LiveNodeGroup, CloudNodeGroup> cloudGroups = new LinkedHashMap<>();
    private final ScaleUp scaleUp;
    private final ClusterHealth health;
    private final ScaleUpExecutor scaleUpExecutor;
    private final ScaleDownLoop scaleDownLoop;
    private final long loopMillis;

    /** The autoscaler waits for {@code scan-interval} from the end of a loop. */
    private final long periodMillis;

    private final boolean frequent;
    private final boolean scalesDown;

    /** Loops are due every period from this millisecond. */
    private long lastLoopMillis;

    /** Whether a new unschedulable pod, or its own last action, asks for a loop as soon as it is free. */
    private boolean prompted;

    private long lastScaleDownSecond = -1;
    private long idleUntil;
    private long unschedulableSeen;

    AutoscalerLoop(NodeAutoscaler.Context context) {
        AutoscalerSettings settings = context.settings();
        plane = context.plane();
        queue = context.queue();
        cluster = plane.cluster();
        for (LiveNodeGroup group : cluster.groups()) {
            CloudNodeGroup cloudGroup = new CloudNodeGroup(plane, context.cloud(), group);
            cloudGroups.put(group, cloudGroup);
            context.cloud().addOwner(cloudGroup);
            cloudGroup.resume();
        }
        scaleUp = new ScaleUp(cluster, settings, context.expanders(), context.warnings());
        health = new ClusterHealth(settings);
        ScaleDownCooldowns cooldowns = new ScaleDownCooldowns(settings);
        scaleUpExecutor = new ScaleUpExecutor(
                plane,
                cloudGroups,
                settings,
                scaleUp,
                cooldowns,
                context.cloud().listsUnregisteredInstances());
        scaleDownLoop = new ScaleDownLoop(
                plane, settings, cooldowns, new NodeDeletions(plane, cloudGroups, settings, cooldowns));
        loopMillis = plane.timing().loop().toMillis();
        periodMillis = Clock.millisOf(settings.get(Flag.SCAN_INTERVAL).toSeconds()) + loopMillis;
        frequent = settings.get(Flag.FREQUENT_LOOPS_ENABLED);
        scalesDown = settings.get(Flag.SCALE_DOWN_ENABLED);
        plane.observe(this);
    }

    @Override
    public List<NodeSource> sourcesIn(LiveCluster live) {
        return ClusterAutoscaler.groupsOf(live);
    }

    @Override
    public void start() {
        scaleUpExecutor.resume();
        if (scalesDown) {
            scaleDownLoop.resume();
        }
        for (LiveNode node : cluster.liveNodes()) {
            node.node()
                    .readinessChanged()
                    .map(plane.clock()::secondOf)
                    .filter(second -> node.isReady() && second >= -GroupTemplates.STABLE_AFTER_SECONDS)
                    .ifPresent(second -> admitOnceStable(node, second));
        }
    }

    private void admitOnceStable(LiveNode node, long readyAt) {
        LiveNodeGroup group = node.group();
        if (group != null) {
            plane.clock().at(readyAt + GroupTemplates.STABLE_AFTER_SECONDS + 1, () -> {
                if (cluster.liveNode(node.name()) != null && group.templates().admit(node)) {
                    markDirty();
                }
            });
        }
    }

    @Override
    public void markDirty() {
        idleUntil = 0;
    }

    @Override
    public void tick() {
        prompted |= frequent && queue.unschedulableCount() != unschedulableSeen;
        unschedulableSeen = queue.unschedulableCount();
        long sinceLoop = millisSinceLoop();
        boolean due = sinceLoop == 0 && plane.now() >= idleUntil;
        if (due || (prompted && (sinceLoop == 0 || sinceLoop >= loopMillis))) {
            lastLoopMillis = plane.clock().nowMillis();
            prompted = loop() && frequent;
        }
    }

    /** Loops that were skipped count too, as the real ones take their time. */
    private long millisSinceLoop() {
        return (plane.clock().nowMillis() - lastLoopMillis) % periodMillis;
    }

    @Override
    public long nextTickMillis() {
        long now = plane.clock().nowMillis();
        long soonest = now + plane.clock().tickMillis();
        if (prompted) {
            return Math.max(soonest, now - millisSinceLoop() + loopMillis);
        }
        if (idleUntil == Clock.NEVER) {
            return Clock.NEVER;
        }
        long from = Math.max(soonest, Clock.millisOf(idleUntil));
        return from + Math.floorMod(lastLoopMillis - from, periodMillis);
    }

    /** Whether it added nodes or began to delete some. */
    private boolean loop() {
        scaleUpExecutor.review();
        if (health.halt(cluster).isPresent()) {
            scaleDownLoop.clearUnneeded();
            idleUntil = scaleUpExecutor.nextReview();
            return false;
        }
        // A burst prompts many loops in a second. Scale-down goes by minutes, and so is left to the first of them.
        boolean firstOfSecond = plane.now() != lastScaleDownSecond;
        lastScaleDownSecond = plane.now();
        List<PodBatch> pending = pending();
        if (!firstOfSecond && scaleUpExecutor.areAllNew(pending)) {
            markDirty();
            return false;
        }
        ScaleUpPass pass = beginPass();
        ScaleUpExecutor.Outcome outcome = scaleUpExecutor.grow(pass, pending);
        if (scalesDown && firstOfSecond) {
            scaleDownLoop.findUnneeded();
        }
        pass.close();
        boolean deleted = false;
        if (firstOfSecond) {
            deleted = outcome != ScaleUpExecutor.Outcome.TOO_NEW && scaleDownLoop.deleteDue(pass.nodes());
            scaleDownLoop.updateSoftTaints();
        }
        ScaleUpExecutor.Outcome toMinimum = scaleUpExecutor.growToMinSizes();
        boolean idle =
                firstOfSecond && outcome == ScaleUpExecutor.Outcome.IDLE && toMinimum == ScaleUpExecutor.Outcome.IDLE;
        idleUntil = idle ? Math.min(scaleUpExecutor.nextReview(), scaleDownLoop.nextWork()) : 0;
        return deleted || outcome == ScaleUpExecutor.Outcome.GREW || toMinimum == ScaleUpExecutor.Outcome.GREW;
    }

    private ScaleUpPass beginPass() {
        cluster.drawTemplates(plane.chance(), plane.clock().moment());
        return scaleUp.begin(plane.chance(), plane.clock().moment());
    }

    @Override
    public List<BootingNode> bootingNodes() {
        return cloudGroups.values().stream()
                .flatMap(group -> group.bootingNodes().stream())
                .toList();
    }

    @Override
    public List<Unschedulable> unschedulable() {
        scaleUpExecutor.endBackoffs();
        ScaleUpPass pass = beginPass();
        List<Unschedulable> found = pass.explain(pass.repack(pending()));
        pass.close();
        return found.stream()
                .filter(pods -> pods.reasons().values().stream().noneMatch(AutoscalerLoop::isMatterOfTime))
                .toList();
    }

    @Override
    public List<Diagnostic> finalWarnings(long end) {
        return scaleUpExecutor.finalWarnings(end);
    }

    private static boolean isMatterOfTime(List<Misfit> reasons) {
        return reasons.stream()
                .allMatch(reason -> reason instanceof Misfit.NotChosen || reason instanceof Misfit.OtherZoneDrawn);
    }

    private List<PodBatch> pending() {
        List<PodBatch> pods = new ArrayList<>(queue.pending());
        pods.removeIf(pod -> cluster.isExpendable(pod.shape()));
        return pods;
    }

    @Override
    public void podCreated(LivePod pod) {
        markDirty();
    }

    @Override
    public void podBound(LivePod pod) {
        markDirty();
    }

    @Override
    public void podEnded(LivePod pod) {
        markDirty();
    }

    @Override
    public void nodeAdded(LiveNode node, long requestedAt) {
        nodeStarted(node);
    }

    @Override
    public void nodeStarted(LiveNode node) {
        admitOnceStable(node, plane.now());
        markDirty();
    }

    @Override
    public void nodeCordoned(LiveNode node) {
        markDirty();
    }

    @Override
    public void nodeRemoved(LiveNode node) {
        markDirty();
    }

    @Override
    public void nodeFreed(LiveNode node) {
        markDirty();
    }
}
