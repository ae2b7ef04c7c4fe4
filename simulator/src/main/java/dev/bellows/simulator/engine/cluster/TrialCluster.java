package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A cluster's nodes with their pods and DaemonSet pods, to try further pods on. No autoscaler runs. */
public final class TrialCluster {
    private final LiveCluster cluster;
    private final Map<Ref, Integer> daemonPodsWithoutRoom = new LinkedHashMap<>();
    private final List<Pod> daemonPods = new ArrayList<>();
    private final Set<Pod> preempted = Collections.newSetFromMap(new IdentityHashMap<>());

    public TrialCluster(Cluster input, AutoscalerSettings settings) {
        cluster = new LiveCluster(input, settings);
        IdentityHashMap<PodBatch, Pod> running = new IdentityHashMap<>();
        for (Pod pod : input.pods()) {
            pod.node().map(cluster::liveNode).ifPresent(node -> {
                PodBatch batch = cluster.batchOf(pod);
                running.put(batch, pod);
                place(batch, node);
            });
        }
        for (LiveNode node : cluster.liveNodes()) {
            cluster.addDaemons(node, false, this::placeDaemon, (victim, on, by) -> {
                        cluster.state().evict(victim, on.state());
                        preempted.add(running.get(victim));
                    })
                    .forEach(set -> daemonPodsWithoutRoom.merge(set, 1, Integer::sum));
        }
    }

    private void placeDaemon(PodBatch pod, LiveNode node) {
        place(pod, node);
        Ref set = pod.workload();
        daemonPods.add(Pod.builder(set.name() + "-" + node.name(), pod.shape().spec())
                .controller(set)
                .workload(set)
                .node(node.name())
                .build());
    }

    /** The DaemonSet pods that the input lacked. */
    public List<Pod> daemonPods() {
        return daemonPods;
    }

    /** Whether one of those took the room of this pod of the input. */
    public boolean isPreempted(Pod pod) {
        return preempted.contains(pod);
    }

    /** For each DaemonSet that has any, the number of its pods that find no room, even by preemption. */
    public Map<Ref, Integer> daemonPodsWithoutRoom() {
        return daemonPodsWithoutRoom;
    }

    /** Puts the pod on the node that it names, if the scheduler's filters let it. */
    public boolean start(Pod pod) {
        LiveNode node = pod.node().map(cluster::liveNode).orElse(null);
        PodBatch batch = cluster.batchOf(pod);
        if (node == null || !SchedulerFilters.passes(batch.shape(), node.state())) {
            return false;
        }
        place(batch, node);
        return true;
    }

    private void place(PodBatch pod, LiveNode node) {
        cluster.state().place(pod, node.state());
    }
}
