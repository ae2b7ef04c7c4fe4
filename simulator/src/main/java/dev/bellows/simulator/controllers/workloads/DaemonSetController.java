package dev.bellows.simulator.controllers.workloads;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs every DaemonSet's pod on each node that it suits. A new template replaces its pods at once. */
final class DaemonSetController implements Reconciler, RunObserver {
    private final ControlPlane plane;
    private final Lifecycle lifecycle;
    private final Map<Ref, DaemonSet> sets = new LinkedHashMap<>();

    /** What a group's nodes run that no DaemonSet of the input explains: mirror pods, and unlisted DaemonSets' pods. */
    private final Map<String, List<PodBatch>> unlistedPods = new HashMap<>();

    private final List<LiveNode> newNodes = new ArrayList<>();
    private final Map<String, LiveNode> toRetry = new LinkedHashMap<>();
    private final Set<String> fullNodes = new HashSet<>();
    private final Set<LiveNodeGroup> stale = new LinkedHashSet<>();

    DaemonSetController(ControlPlane plane, List<DaemonSet> sets, Lifecycle lifecycle) {
        this.plane = plane;
        this.lifecycle = lifecycle;
        sets.forEach(set -> this.sets.put(set.ref(), set));
    }

    /** Completes the input's nodes, whose own pods must be in place, and gives the warnings. */
    List<Diagnostic> start() {
        LiveCluster cluster = plane.cluster();
        List<Diagnostic> warnings = cluster.addMissingDaemonPods(this::place, this::preempt);
        if (!warnings.isEmpty()) {
            cluster.liveNodes().forEach(node -> fullNodes.add(node.name()));
        }
        for (LiveNodeGroup group : cluster.groups()) {
            unlistedPods.put(
                    group.name(),
                    group.template().overhead().stream()
                            .filter(pod -> !sets.containsKey(pod.workload()))
                            .toList());
        }
        plane.observe(this);
        return warnings;
    }

    void apply(DaemonSet set) {
        DaemonSet before = sets.put(set.ref(), set);
        if (before == null || !before.shape().equals(set.shape())) {
            replacePods(set.ref());
        }
    }

    void delete(Ref ref) {
        sets.remove(ref);
        replacePods(ref);
    }

    private void replacePods(Ref ref) {
        LiveCluster cluster = plane.cluster();
        unlistedPods.replaceAll((group, pods) ->
                pods.stream().filter(pod -> !pod.workload().equals(ref)).toList());
        List<DaemonSet> all = List.copyOf(sets.values());
        cluster.replaceDaemonSets(all);
        plane.notifyObservers(observer -> observer.daemonSetsChanged(all));
        for (LiveNode node : cluster.liveNodes()) {
            ControlPlane.podsOn(node).stream()
                    .filter(pod -> pod.workload().equals(ref))
                    .forEach(pod -> plane.end(pod, LivePod.EndReason.DELETED, 0));
            toRetry.put(node.name(), node);
        }
        stale.addAll(cluster.groups());
        plane.wake(this);
    }

    @Override
    public void nodeAdded(LiveNode node, long requestedAt) {
        newNodes.add(node);
        plane.wake(this);
    }

    @Override
    public void nodeFreed(LiveNode node) {
        if (fullNodes.remove(node.name())) {
            toRetry.put(node.name(), node);
            plane.wake(this);
        }
    }

    @Override
    public void reconcile(ControlPlane unused) {
        LiveCluster cluster = plane.cluster();
        for (LiveNode node : newNodes) {
            LiveNodeGroup group = node.group();
            if (cluster.liveNode(node.name()) != null) {
                node.owner().map(unlistedPods::get).orElse(List.of()).forEach(pod -> place(pod, node));
                cluster.addDaemons(node, true, this::place, this::preempt);
                if (group != null && group.nodes().get(0).name().equals(node.name())) {
                    stale.add(group);
                }
            }
        }
        newNodes.clear();
        // A victim that leaves at once puts its node up for another try.
        List<LiveNode> retried = List.copyOf(toRetry.values());
        toRetry.clear();
        for (LiveNode node : retried) {
            if (cluster.liveNode(node.name()) != null
                    && !cluster.addDaemons(node, false, this::placeLate, this::preempt)
                            .isEmpty()) {
                fullNodes.add(node.name());
            }
        }
        stale.forEach(group -> group.templates().refresh());
        stale.clear();
    }

    private void placeLate(PodBatch pod, LiveNode node) {
        place(pod, node);
        Optional.ofNullable(node.group()).ifPresent(stale::add);
    }

    private void preempt(PodBatch victim, LiveNode node, Ref by) {
        plane.preempt(victim);
        fullNodes.add(node.name());
    }

    private void place(PodBatch pod, LiveNode node) {
        plane.createOn(node, pod, lifecycle);
    }
}
