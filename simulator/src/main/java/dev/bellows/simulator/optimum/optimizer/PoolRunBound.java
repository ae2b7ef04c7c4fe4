package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.cloud.Offering;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.engine.cost.RunBill;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.optimum.packing.RunningPodsBound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The lower bound for the pods that today's pools run through a simulation, on all that they ever offer. */
final class PoolRunBound {
    private final OptimizationProblem problem;
    private final SetupPriceEvents priceEvents;
    private final PodNeeds needs;

    PoolRunBound(OptimizationProblem problem) {
        this.problem = problem;
        priceEvents = new SetupPriceEvents(problem);
        needs = PodNeeds.of(problem.cluster(), problem.timeline());
    }

    /**
     * The nodes outside the pools are paid for as in the run, so their room is free.
     */
    double of(Simulation run, List<RunningPodsBound.Pods> pods, List<NodeGroup> offerings) {
        BoundInputs inputs = new BoundInputs(problem, needs);
        Cluster fresh = FreshStart.of(problem.cluster());
        Cluster candidates = fresh.toBuilder()
                .nodeGroups(PoolCandidates.undominated(
                        offerings, needs, pods.stream().map(RunningPodsBound.Pods::shape)))
                .daemonSets(inputs.unchanging(fresh.daemonSets()))
                .build();
        Map<String, String> owners = new HashMap<>();
        run.nodes().forEach(node -> node.nodeGroup().ifPresent(owner -> owners.put(node.name(), owner)));
        List<RunningPodsBound.StandingNodes> standing = inputs.standingNodes(
                new LiveCluster(problem.cluster(), problem.settings()).liveNodes().stream(),
                node -> owners.containsKey(node.name())
                        ? lowestPrice(owners.get(node.name()), node.node().spec(), node.hourlyPrice())
                                .orElse(0)
                        : 0);
        double atNodePrices =
                BoundInputs.hourlyCost(run, node -> node.nodeGroup().isEmpty())
                        + RunningPodsBound.of(candidates, problem.settings(), standing, pods);
        return RunBill.leastFor(problem.cluster().billing(), run.durationSeconds(), atNodePrices);
    }

    NodeSource atLowestPrice(NodeSource source) {
        return new NodeSource(
                source.name(),
                source.template(),
                source.size(),
                source.maxSize(),
                lowestPrice(source.name(), source.template().kind().spec(), source.hourlyPrice()));
    }

    private OptionalDouble lowestPrice(String owner, NodeSpec node, OptionalDouble atStart) {
        NodePrice price = new NodePrice(atStart);
        String zone = Offering.zoneOf(node);
        String type = node.labels().getOrDefault(Labels.INSTANCE_TYPE, "");
        priceEvents.named(owner).stream()
                .filter(event -> event.zone().map(zone::equals).orElse(true)
                        && event.only().matches(type, zone, node.spot() ? "spot" : "on-demand"))
                .forEach(event -> price.change(Clock.seconds(event.at()), event));
        return price.lowest();
    }
}
