package dev.bellows.simulator.optimum.packing;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.optimum.packing.solver.BinPackingSolver;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** An hourly cost below which no nodes can hold the pods that a plan or a simulation runs. */
public final class RunningPodsBound {
    /**
     * The pods of one shape.
     *
     * @param peak the most that ran at once
     * @param means how many ran, in the mean of each of the run's equal periods
     */
    public record Pods(PodShape shape, int peak, List<Double> means) {}

    /**
     * Nodes that are there already, and need not be like any candidate.
     *
     * @param room the most that one of them has for ordinary pods
     * @param held the shapes that run on them, whether or not the scheduler would still put them there
     */
    public record StandingNodes(NodeSpec spec, Resources room, double hourlyPrice, int count, Set<PodShape> held) {}

    private RunningPodsBound() {}

    /** The cluster's groups are the candidates. */
    public static double of(
            Cluster cluster, AutoscalerSettings settings, List<StandingNodes> standing, List<Pods> pods) {
        if (pods.isEmpty()) {
            return 0;
        }
        List<CandidateNode> machines = new ArrayList<>(CandidateNode.of(cluster, settings));
        int firstStanding = machines.size();
        standing.forEach(nodes -> machines.add(machine(machines.size(), nodes)));
        List<PodGroup> podGroups = pods.stream()
                .map(one -> PodGroup.ofShape(one.shape(), one.peak()))
                .toList();
        SingleNodeFit fit = new SingleNodeFit(cluster, machines, podGroups);
        Map<PodShape, BitSet> holders = new HashMap<>();
        for (int at = 0; at < standing.size(); at++) {
            for (PodShape shape : standing.get(at).held()) {
                holders.computeIfAbsent(shape, unused -> new BitSet()).set(firstStanding + at);
            }
        }
        List<ColocatedPods> bundles = new ArrayList<>();
        for (PodGroup podGroup : podGroups) {
            BitSet takers = fit.alone(podGroup);
            takers.or(holders.getOrDefault(podGroup.pod(), new BitSet()));
            bundles.add(new ColocatedPods(List.of(podGroup), podGroup.count(), takers));
        }
        return BinPackingSolver.meanBound(
                new SolverTranslation(bundles, machines, fit, cluster.volumeLimits(), false).problem(),
                IntStream.range(0, pods.get(0).means().size())
                        .mapToObj(period -> pods.stream()
                                .mapToDouble(one -> one.means().get(period))
                                .toArray())
                        .toList());
    }

    private static CandidateNode machine(int index, StandingNodes nodes) {
        NodeGroup group = NodeGroup.builder("standing nodes " + index, nodes.spec())
                .hourlyPrice(nodes.hourlyPrice())
                .maxSize(nodes.count())
                .build();
        return new CandidateNode(index, group, Optional.empty(), nodes.spec(), List.of(), nodes.room());
    }
}
