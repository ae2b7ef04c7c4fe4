package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionLoop;
import dev.bellows.simulator.controllers.karpenter.plan.NodePoolSources;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cloud.SimulatedCloud;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.EvictionRules;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.model.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Karpenter in one simulation. Its loops go by what it observes and by their own times, so that a call at any other
 * moment changes nothing.
 */
public final class KarpenterRun implements RunningNodeAutoscaler {
    /** A drain that a budget merely slows down is over sooner. */
    private static final long NOTABLE_DRAIN_SECONDS = 900;

    private final KarpenterSpec spec;
    private final ControlPlane plane;
    private final SimulatedCloud cloud;
    private final SeriesSteps steps;
    private final ChurnMeter meter;
    private final NodeClaimLifecycle lifecycle;
    private final LiveNodePools pools;
    private final InitialNodeClaims initial;
    private final KarpenterInformer observed;
    private final ProvisioningLoop provisioning;
    private final DisruptionQueue queue;
    private final DisruptionPolling disruption;

    private List<NodeSource> sources = List.of();
    private List<NodePool> sourcesOf = List.of();
    private @Nullable LiveCluster sourcesFor;

    public KarpenterRun(NodeAutoscaler.Context context) {
        spec = KarpenterSpec.in(context.specs());
        plane = context.plane();
        cloud = context.cloud();
        steps = context.steps();
        LiveCluster live = plane.cluster();
        KarpenterCluster cluster = new KarpenterCluster(context.input());
        meter = new ChurnMeter(plane);
        lifecycle = new NodeClaimLifecycle(context, cluster, spec.settings(), meter);
        pools = new LiveNodePools(context, spec, lifecycle);
        initial = new InitialNodeClaims(plane, spec, pools, lifecycle);
        Provisioner provisioner = new Provisioner(cluster, pools.current(), spec.settings());
        observed = new KarpenterInformer(live, cluster, provisioner, pools, lifecycle);
        KarpenterParts parts = new KarpenterParts(
                observed, pools, provisioner, new NodeClaimLauncher(context, pools, lifecycle, meter), lifecycle);
        provisioning = new ProvisioningLoop(context, parts);
        queue = new DisruptionQueue(plane.clock(), lifecycle);
        disruption = new DisruptionPolling(
                plane,
                parts,
                new DisruptionLoop(cluster, provisioner, live.budgets(), spec.settings(), plane.chance()),
                queue,
                provisioning);
    }

    @Override
    public List<NodeSource> sourcesIn(LiveCluster cluster) {
        // There is one for each offering, and the pod autoscalers ask for each workload.
        List<NodePool> stated = spec.nodePoolsAt(plane.now());
        if (!cluster.equals(sourcesFor) || !stated.equals(sourcesOf)) {
            sources = NodePoolSources.of(cluster, stated);
            sourcesFor = cluster;
            sourcesOf = stated;
        }
        return sources;
    }

    /** Only now does it listen, since the input's pods are no news. */
    @Override
    public void start() {
        plane.observe(observed);
        plane.observe(lifecycle);
        pools.start();
        initial.resume(queue);
    }

    @Override
    public void markDirty() {
        // Every event that matters reaches it through the cloud, a timer or an observer.
    }

    @Override
    public void tick() {
        queue.tick();
        disruption.tick();
        provisioning.tick();
    }

    @Override
    public long nextTickMillis() {
        long next =
                Math.min(queue.nextTickMillis(), Math.min(disruption.nextTickMillis(), provisioning.nextTickMillis()));
        if (next == Clock.NEVER) {
            return next;
        }
        return PollingTimes.first(
                0, plane.clock().tickMillis(), Math.max(next, plane.clock().nowMillis() + 1));
    }

    @Override
    public List<BootingNode> bootingNodes() {
        return pools.all().stream()
                .flatMap(pool -> cloud.bootingNodes(pool).stream())
                .toList();
    }

    /** What has run out may come back, so it makes no pod unschedulable. */
    @Override
    public List<Unschedulable> unschedulable() {
        pools.all().forEach(pool -> pool.forgetUnavailable(Clock.NEVER));
        return provisioning.unschedulable();
    }

    @Override
    public List<Diagnostic> finalWarnings(long end) {
        List<LiveNode> blocked = lifecycle.all().stream()
                .filter(claim -> claim.deletedAt <= end - NOTABLE_DRAIN_SECONDS)
                .map(claim -> Objects.requireNonNull(claim.node))
                .toList();
        EvictionRules rules = new KarpenterEvictionRules(plane.clock(), Clock.NEVER);
        Map<Ref, String> causes = new LinkedHashMap<>();
        for (LiveNode node : blocked) {
            ControlPlane.podsOn(node).stream()
                    .filter(pod -> pod.isOrdinary() && pod.endReason() == null)
                    .forEach(pod -> whyHeld(pod, rules).ifPresent(cause -> causes.putIfAbsent(pod.workload(), cause)));
        }
        List<Diagnostic> drains = causes.entrySet().stream()
                .map(cause -> NodePoolRunWarning.NODE_DRAIN_BLOCKED.of("a pod of "
                        + cause.getKey().qualifiedName() + " keeps a node that Karpenter is deleting until the end, by "
                        + cause.getValue() + "; a NodePool's terminationGracePeriod limits such a wait"))
                .toList();
        return Diagnostic.concat(drains, provisioning.limitWarnings(end));
    }

    private Optional<String> whyHeld(LivePod pod, EvictionRules rules) {
        if (rules.holds(pod)) {
            return Optional.of("its " + KarpenterLabels.DO_NOT_DISRUPT + " annotation");
        }
        return Optional.ofNullable(plane.blockingBudget(pod))
                .map(budget -> "the disruption budget " + budget.spec().name());
    }

    @Override
    public void finish(Activity.Builder result) {
        result.nodePools(meter.close(pools.all(), lifecycle.all(), steps));
    }
}
