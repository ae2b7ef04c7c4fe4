package dev.bellows.simulator.optimum.packing;

import dev.bellows.simulator.controllers.clusterautoscaler.plan.Planner;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.packing.solver.BinPackingSolver;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Places all of a cluster's pods afresh on the cheapest nodes that it can find among the groups that have a price. */
public final class Packer {
    /** Pods times nodes, above which placing each pod by the filters alone takes too long to be worth a try. */
    private static final double MAX_RESPREAD_SIZE = 5e7;

    private static final int MAX_RESPREADS = 4;

    private final Cluster cluster;
    private final List<Node> keptNodes;
    private final List<PodGroup> podGroups;
    private final List<CandidateNode> machines;

    private Packer(Cluster cluster, AutoscalerSettings settings, long seed) {
        this.cluster = cluster;
        keptNodes =
                cluster.nodes().stream().filter(node -> node.group().isEmpty()).toList();
        podGroups = PodGroup.of(
                DesiredPods.of(cluster, new Chance(seed)),
                settings.get(Flag.EXPENDABLE_PODS_PRIORITY_CUTOFF),
                keptNodes.stream().map(Node::name).collect(Collectors.toSet()));
        machines = CandidateNode.of(cluster, settings);
    }

    /**
     * Packs. The same arguments give the same packing, on any number of cores.
     *
     * @param planStrategy the expanders of a plan whose placement is taken if it is better
     * @param effort from 1; the time grows in proportion
     * @param shareDone is told now and then, from any thread, how far the search has come, from 0 to 1
     */
    public static Packing pack(
            Cluster cluster,
            AutoscalerSettings settings,
            Optional<Strategy> planStrategy,
            int effort,
            long seed,
            DoubleConsumer shareDone) {
        Packing packing = atNodePrices(cluster, settings, planStrategy, effort, seed, shareDone);
        return !cluster.billing().isAtNodePrices()
                ? new PackingBill(cluster)
                        .cheapest(
                                packing,
                                other -> atNodePrices(other, settings, Optional.empty(), effort, seed, done -> {}))
                : packing;
    }

    private static Packing atNodePrices(
            Cluster cluster,
            AutoscalerSettings settings,
            Optional<Strategy> planStrategy,
            int effort,
            long seed,
            DoubleConsumer shareDone) {
        Packer packer = new Packer(cluster, settings, seed);
        SingleNodeFit fit = new SingleNodeFit(cluster, packer.machines, packer.podGroups);
        List<ColocatedPods> bundles = new ZoneAssignment(cluster, packer.machines, packer.podGroups)
                .assign(new ColocationRules(fit).bundle(packer.podGroups));
        boolean spreads = packer.podGroups.stream().anyMatch(PodGroup::spreadsOverHosts);
        int parts = spreads ? 2 : 1;
        Chance chance = new Chance(seed);

        List<PlacementCheck> placements = new ArrayList<>();
        SolverTranslation strict = new SolverTranslation(bundles, packer.machines, fit, cluster.volumeLimits(), true);
        placements.add(packer.placementCheck(strict.layout(
                BinPackingSolver.run(strict.problem(), effort, chance, done -> shareDone.accept(done / parts)))));
        if (spreads) {
            SolverTranslation loose =
                    new SolverTranslation(bundles, packer.machines, fit, cluster.volumeLimits(), false);
            packer.respread(loose.layout(BinPackingSolver.run(
                            loose.problem(), effort, chance, done -> shareDone.accept((1 + done) / 2))))
                    .ifPresent(placements::add);
        }
        planStrategy
                .flatMap(strategy -> packer.layoutOfPlan(settings, strategy, seed))
                .map(packer::placementCheck)
                .ifPresent(placements::add);
        PlacementCheck best = Collections.min(
                placements,
                Comparator.comparingLong(PlacementCheck::unplaced).thenComparingDouble(PlacementCheck::cost));
        shareDone.accept(1);
        return packer.result(best, fit);
    }

    private PlacementCheck placementCheck(List<NodeLayout> nodes) {
        PlacementCheck placementCheck = new PlacementCheck(cluster, machines, podGroups);
        nodes.forEach(placementCheck::add);
        placementCheck.repair();
        return placementCheck;
    }

    /**
     * A spread over hosts lets a node hold more than {@code maxSkew} of its pods if every other holds some too, which the
     * search cannot see. So this spreads them evenly over the nodes that the search takes when it ignores the spread, and
     * tries again with the nodes that this turns out to need.
     */
    private Optional<PlacementCheck> respread(List<NodeLayout> nodes) {
        if ((double) nodes.size()
                        * podGroups.stream().mapToLong(PodGroup::count).sum()
                > MAX_RESPREAD_SIZE) {
            return Optional.empty();
        }
        List<NodeLayout> tried = new ArrayList<>(nodes);
        for (int attempt = 1; ; attempt++) {
            PlacementCheck placementCheck = new PlacementCheck(cluster, machines, podGroups);
            List<CandidateNode> more = placementCheck.spreadEvenly(tried);
            if (more.isEmpty() || attempt == MAX_RESPREADS) {
                placementCheck.repair();
                return Optional.of(placementCheck);
            }
            more.forEach(machine -> tried.add(new NodeLayout(machine, List.of())));
        }
    }

    /** Where a plan puts the pods, as far as that is on candidates. Absent if the expanders cannot decide. */
    private Optional<List<NodeLayout>> layoutOfPlan(AutoscalerSettings settings, Strategy strategy, long seed) {
        Map<Map.Entry<Ref, PodShape>, PodGroup> byKey = new HashMap<>();
        podGroups.forEach(podGroup -> byKey.put(Map.entry(podGroup.workload(), podGroup.pod()), podGroup));
        Map<String, List<CandidateNode>> byGroup = machines.stream()
                .collect(Collectors.groupingBy(machine -> machine.group().name()));
        List<NodeLayout> nodes = new ArrayList<>();
        try {
            Planner.place(cluster, settings, strategy, seed).forEach(node -> {
                List<CandidateNode> zones = byGroup.getOrDefault(node.nodeGroup(), List.of());
                Optional<String> zone = Optional.ofNullable(node.node().labels().get(Labels.ZONE));
                List<PodGroup> pods = node.pods().stream()
                        .flatMap(pod -> Stream.ofNullable(
                                pod.shape().isTerminating()
                                        ? null
                                        : byKey.get(Map.entry(
                                                pod.workload(), pod.shape().spec()))))
                        .toList();
                Stream.concat(zones.stream().filter(machine -> machine.zone().equals(zone)), zones.stream())
                        .findFirst()
                        .ifPresent(machine -> nodes.add(new NodeLayout(machine, pods)));
            });
        } catch (ExpanderException e) {
            return Optional.empty();
        }
        return Optional.of(nodes);
    }

    private Packing result(PlacementCheck placementCheck, SingleNodeFit fit) {
        List<ColocatedPods> placed = new ArrayList<>();
        List<Packing.Unplaced> unplaced = new ArrayList<>();
        for (PodGroup podGroup : podGroups) {
            int missing = placementCheck.missing(podGroup);
            if (missing < podGroup.count()) {
                placed.add(new ColocatedPods(List.of(podGroup), podGroup.count() - missing, fit.alone(podGroup)));
            }
            if (missing > 0) {
                unplaced.add(new Packing.Unplaced(
                        podGroup.workload(),
                        missing,
                        fit.alone(podGroup).isEmpty()
                                ? fit.whyNoCandidateFits(podGroup)
                                : placementCheck.whyUnplaced(podGroup)));
            }
        }
        unplaced.sort(Comparator.comparing(one -> one.workload().qualifiedName()));
        double cost = placementCheck.cost();
        double bound = BinPackingSolver.bound(
                new SolverTranslation(placed, machines, fit, cluster.volumeLimits(), false).problem());
        List<String> unpriced = cluster.nodeGroups().stream()
                .filter(group -> group.hourlyPrice().isEmpty())
                .map(NodeGroup::name)
                .toList();
        double kept = keptNodes.stream()
                .mapToDouble(node -> node.hourlyPrice().orElse(0))
                .sum();
        return new Packing(
                kept + cost,
                (kept + cost) * CappedHours.HOURS_PER_MONTH,
                // Where the two meet, rounding may put either on top.
                kept + (Math.abs(bound - cost) <= 1e-9 * cost ? cost : bound),
                placementCheck.nodes(),
                unplaced,
                unpriced.isEmpty()
                        ? List.of()
                        : List.of(PackingWarning.OPTIMIZE_GROUPS_WITHOUT_PRICE.of(
                                "node groups without a price are no candidates: " + String.join(", ", unpriced))),
                keptNodes.size(),
                kept);
    }
}
