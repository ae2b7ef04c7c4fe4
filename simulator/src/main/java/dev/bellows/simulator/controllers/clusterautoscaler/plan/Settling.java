package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterHealth;
import dev.bellows.simulator.controllers.clusterautoscaler.limits.ClusterLimits;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.DrainSimulator;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.MinimumSizes;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.RemovalFinding;
import dev.bellows.simulator.controllers.clusterautoscaler.scaledown.ScaleDown;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.engine.nodeautoscaler.RemainingCluster;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Carries a plan on until nothing changes: its nodes come, its pending pods start, and scale-down removes one node
 * after another. Unlike the verdicts of one loop, each removal sees the pods that earlier ones moved, and budgets that
 * have recovered.
 */
final class Settling {
    /** A node as the plan's last loop saw it, with the pods that were on it then. */
    record PlannedNode(NodeLoad load, NodeSpec spec, List<PodBatch> pods) {}

    /** By then the input's terminating pods have gone, and its young system pods no longer hold their nodes. */
    private static final long LATER = Duration.ofDays(1).toSeconds();

    private final LiveCluster cluster;
    private final AutoscalerSettings settings;
    private final Set<LiveNode> added = new HashSet<>();
    private final Set<LiveNode> removed = new LinkedHashSet<>();
    private final EmptiestNodes destinations = new EmptiestNodes();

    /** A planned node has the template's zone, but is paid for where the cloud starts it. */
    private final Map<String, Iterator<OptionalDouble>> pricesOfAdded = new HashMap<>();

    private int evictions;

    /** Takes over the cluster of a plan that has ended, and changes it. */
    Settling(LiveCluster cluster, AutoscalerSettings settings) {
        this.cluster = cluster;
        this.settings = settings;
        cluster.groups()
                .forEach(group -> pricesOfAdded.put(
                        group.name(), group.pricesOfNext(group.unregistered()).iterator()));
    }

    SettledCluster after(Plan plan, List<PlannedNode> nodes, List<PodBatch> pending, Chance chance) {
        arriveAll(nodes, pending);
        cluster.liveNodes().stream().filter(LiveNode::isBeingDeleted).forEach(removed::add);
        if (settings.get(Flag.SCALE_DOWN_ENABLED)
                && new ClusterHealth(settings).halt(cluster).isEmpty()) {
            scaleDown(chance);
        }
        List<String> names = removed.stream()
                .filter(node -> !added.contains(node))
                .map(LiveNode::name)
                .toList();
        HourlyBill bill = PlanCost.without(cluster, removed);
        return new SettledCluster(plan, bill.total(), bill.monthly(), sizes(), names, evictions);
    }

    /** The plan's nodes come, and its pending pods start. */
    void arriveAll(List<PlannedNode> nodes, List<PodBatch> pending) {
        Set<PodBatch> starting = new HashSet<>(pending);
        for (PlannedNode planned : nodes) {
            LiveNode node = arrive(planned);
            if (!node.isBeingDeleted()) {
                planned.pods().stream().filter(starting::contains).forEach(pod -> start(pod, node));
            }
        }
    }

    /** The nodes that have not been removed so far. */
    List<OccupiedNode> occupiedNodes() {
        return cluster.liveNodes().stream()
                .filter(node -> !removed.contains(node))
                .map(node -> new OccupiedNode(
                        Optional.of(node.name()).filter(name -> !added.contains(node)),
                        node.node().spec(),
                        node.hourlyPrice(),
                        node.coverage(cluster.billing()),
                        node.state().pods()))
                .toList();
    }

    private LiveNode arrive(PlannedNode planned) {
        if (planned.load().name().isPresent()) {
            LiveNode node = Objects.requireNonNull(
                    cluster.liveNode(planned.load().name().get()));
            if (node.isUpcoming()) {
                cluster.finishStarting(node);
            }
            return node;
        }
        String group = planned.load().nodeGroup().orElseThrow();
        OptionalDouble price = Objects.requireNonNull(pricesOfAdded.get(group)).next();
        // No node of the input can have a space in its name.
        LiveNode node = cluster.register(Node.builder("new node " + added.size(), planned.spec())
                .group(group)
                .hourlyPrice(price)
                .priceUnknown(price.isEmpty())
                .build());
        cluster.addDaemons(node, true, (pod, on) -> cluster.state().place(pod, on.state()), (victim, on, by) -> {});
        added.add(node);
        return node;
    }

    private void start(PodBatch pod, LiveNode node) {
        cluster.state().place(pod, node.state());
        cluster.budgets().count(pod, 0, 1);
    }

    private void scaleDown(Chance chance) {
        MinimumSizes minimums =
                new MinimumSizes(new ClusterLimits(settings, cluster.groups()).count(cluster.forkAutoscalerView()));
        for (LiveNode node : removed) {
            cluster.state().hide(node.state());
            if (node.group() != null) {
                minimums.take(node);
            }
        }
        ScaleDown scaleDown = new ScaleDown(cluster, settings);
        DrainSimulator drains = scaleDown.drains(LATER, chance.at("settle", 0));
        List<LiveNode> candidates = new ArrayList<>(cluster.liveNodes());
        candidates.stream().filter(node -> !removed.contains(node)).forEach(node -> destinations.put(node.state()));
        // Each node draws its own turn, so that two clusters that differ a little lose much the same nodes.
        Map<LiveNode, Long> turns = new HashMap<>();
        candidates.forEach(
                node -> turns.put(node, chance.of(node.name()).at("turn", 0).nextLong()));
        int before;
        do {
            before = removed.size();
            candidates.removeIf(node -> removed.contains(node) || !scaleDown.isCandidate(node, LATER));
            candidates.sort(Comparator.comparing(turns::get));
            scaleDown.rank(candidates, node -> false, LATER);
            for (LiveNode node : candidates) {
                if (scaleDown.isCandidate(node, LATER) && minimums.keeping(node).isEmpty() && !staysForGood(node)) {
                    tryToRemove(node, drains, minimums);
                }
            }
        } while (removed.size() > before);
    }

    /** With the pods that were moved to them: the fork in which that was done stays open. */
    List<RemainingCluster.Kept> remainingNodes() {
        return cluster.liveNodes().stream()
                .filter(node -> !removed.contains(node))
                .map(node -> new RemainingCluster.Kept(
                        node.node().toBuilder()
                                .ready(node.isReady() || node.node().ready())
                                .build(),
                        node.hourlyPrice(),
                        node.state().pods()))
                .toList();
    }

    /** A trial drain of such a node succeeds, and yet the node never goes. */
    private boolean staysForGood(LiveNode node) {
        return ScaleDownVerdicts.unevictable(cluster, node).isPresent()
                || node.state().pods().stream()
                        .map(pod -> pod.shape().spec())
                        .anyMatch(spec -> spec.role() == PodShape.Role.ORDINARY
                                && spec.safeToEvict() == PodShape.SafeToEvict.ON_COMPLETION);
    }

    private void tryToRemove(LiveNode node, DrainSimulator drains, MinimumSizes minimums) {
        destinations.remove(node.state());
        RemovalFinding finding = drains.drain(node, destinations::find);
        destinations.endDrain();
        if (finding.verdict() == Verdict.UNNEEDED) {
            minimums.take(node);
            removed.add(node);
            evictions += finding.moves().size();
            drains.restoreBudgets();
        } else {
            destinations.put(node.state());
        }
    }

    private Map<String, Integer> sizes() {
        Map<String, Integer> sizes = new LinkedHashMap<>();
        for (LiveNodeGroup group : cluster.groups()) {
            sizes.put(group.name(), group.isBackedOff() ? group.nodes().size() : group.target());
        }
        removed.forEach(node -> node.node().group().ifPresent(group -> sizes.merge(group, -1, Integer::sum)));
        return sizes;
    }
}
