package dev.bellows.simulator.run;

import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.engine.nodeautoscaler.PoolAutoscaler;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The part of a cluster that belongs to a {@link PoolAutoscaler}. */
public final class PoolSide {
    private final PoolAutoscaler autoscaler;
    private final List<NodeAutoscaler> others;

    private PoolSide(PoolAutoscaler autoscaler, List<NodeAutoscaler> running) {
        this.autoscaler = autoscaler;
        others = running.stream().filter(other -> !other.equals(autoscaler)).toList();
    }

    /** Absent where the scenario has no such autoscaler. */
    public static Optional<PoolSide> of(Cluster cluster, ControllerSpecs specs) {
        List<NodeAutoscaler> running = NodeAutoscalers.ALL.runningIn(cluster, specs);
        return running.stream()
                .filter(PoolAutoscaler.class::isInstance)
                .findFirst()
                .map(found -> new PoolSide((PoolAutoscaler) found, running));
    }

    public PoolAutoscaler autoscaler() {
        return autoscaler;
    }

    /** The cluster as the other node autoscalers leave it once they have settled, with no node in a group. */
    public Cluster leftByOthers(PlanRequest request) {
        Cluster cluster = request.cluster();
        for (NodeAutoscaler other : others) {
            cluster = other.settle(request.withCluster(cluster)).remaining().get();
        }
        return cluster;
    }

    /** The workloads whose pending pods only it can place. */
    public Set<Ref> servedByItAlone(PlanRequest request) {
        Set<Ref> served = new HashSet<>();
        others.forEach(
                other -> other.plan(request).plan().unschedulable().forEach(pods -> served.add(pods.workload())));
        Plans.plan(request).unschedulable().forEach(pods -> served.remove(pods.workload()));
        return served;
    }
}
