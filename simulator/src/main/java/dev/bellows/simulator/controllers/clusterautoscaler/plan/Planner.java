package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.ScaleUp;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.ScaleUpPass;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.UnplacedPods;
import dev.bellows.simulator.controllers.scheduler.PlanPods;
import dev.bellows.simulator.controllers.scheduler.PreemptionPass;
import dev.bellows.simulator.decision.Admissions;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cluster.NodeDiagnostics;
import dev.bellows.simulator.engine.cost.OccupiedNode;
import dev.bellows.simulator.engine.cost.PlanBill;
import dev.bellows.simulator.engine.nodeautoscaler.RemainingCluster;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.engine.placement.AttachOverruns;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/** Repeats the autoscaler's loop with the clock stopped and no requested node arriving, until a loop adds nothing. */
@Internal
public final class Planner {
    /** A node of a group, and its pods. */
    public record Placed(String nodeGroup, NodeSpec node, List<PodBatch> pods) {}

    private record Attempt(boolean grew, boolean dependsOnTemplateDraw, int fewestLeftOver) {}

    private final AutoscalerSettings settings;
    private final Chance chance;
    private final LiveCluster cluster;
    private final PlanPods pods;
    private final ScaleUp scaleUp;
    private final Set<Diagnostic> warnings = new LinkedHashSet<>();
    private final List<Round> rounds = new ArrayList<>();
    private final Map<LiveNodeGroup, Integer> toMinSize = new HashMap<>();
    private List<NodeVerdict> verdicts = List.of();
    private List<Unschedulable> unschedulable = List.of();
    private List<NodeLoad> loads = List.of();
    private List<Settling.PlannedNode> planned = List.of();
    private List<Diagnostic> overruns = List.of();
    private boolean listsPods;
    private int firstLeftOver;
    private int fitUpcoming;

    private Planner(Cluster input, AutoscalerSettings settings, Strategy strategy, long seed) {
        this.settings = settings;
        chance = new Chance(seed);
        cluster = new LiveCluster(input, settings);
        DesiredPods desired = DesiredPods.of(input, chance);
        pods = new PlanPods(cluster, desired, input.workloads(), cluster::isExpendable, LiveNode::isBeingDeleted);
        LongDelays.warning(desired, input.now()).ifPresent(warnings::add);
        warnings.addAll(NodeDiagnostics.of(cluster));
        warnings.addAll(cluster.addMissingDaemonPods(pods::addDaemon, pods::preempt));
        new PreemptionPass(cluster, pods).run(chance);
        scaleUp = new ScaleUp(cluster, settings, strategy, warnings::add);
    }

    /**
     * Plans. The same arguments give the same plan.
     *
     * @param strategy the expanders; the {@code expander} flag of {@code settings} is not read here
     * @throws dev.bellows.simulator.expander.ExpanderException if the expanders cannot decide
     */
    public static Plan plan(Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed) {
        return new Planner(cluster, settings, strategy, seed).run();
    }

    /** Gives the same plan, with a warning if pods that are made at that pace would lead to other node groups. */
    public static Plan plan(Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed, Timing timing) {
        Planner planner = new Planner(cluster, settings, strategy, seed);
        Plan plan = planner.run();
        return new BurstCheck(planner.cluster, planner.pods, plan)
                .warning(timing, settings, strategy, planner.chance)
                .map(warning -> plan.withDiagnosticsFirst(List.of(warning)))
                .orElse(plan);
    }

    /** Plans, and gives the nodes that its costs are about. */
    public static PlanBill bill(Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed) {
        Planner planner = new Planner(cluster, settings, strategy, seed);
        Plan plan = planner.run();
        return PlanCost.of(planner.cluster, plan.nodeGroups(), plan.nodes());
    }

    /** Plans, and gives each node of a group, existing or new, with the pods that the last loop puts on it. */
    public static List<Placed> place(Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed) {
        Planner planner = new Planner(cluster, settings, strategy, seed);
        planner.listsPods = true;
        planner.run();
        return planner.planned.stream()
                .flatMap(node ->
                        node.load().nodeGroup().map(group -> new Placed(group, node.spec(), node.pods())).stream())
                .toList();
    }

    /** Plans, and goes on until the autoscaler has removed every node that it would. */
    public static SettledCluster settle(
            Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed, Timing timing) {
        return settlement(cluster, settings, strategy, seed, timing).result();
    }

    /** The pending pods on the nodes that a plan adds, by workload. */
    public static Map<Ref, Integer> servedByNewNodes(
            Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed) {
        Planner planner = new Planner(cluster, settings, strategy, seed);
        planner.listsPods = true;
        planner.run();
        Set<PodBatch> pending = new HashSet<>(planner.pods.pending());
        return planner.planned.stream()
                .filter(node -> node.load().name().isEmpty())
                .flatMap(node -> node.pods().stream())
                .filter(pending::contains)
                .collect(Collectors.toMap(PodBatch::workload, pod -> 1, Integer::sum));
    }

    /** Every node that is paid for once a plan's new ones have come, with its pods. */
    public static List<OccupiedNode> occupiedNodes(
            Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed) {
        Planner planner = new Planner(cluster, settings, strategy, seed);
        planner.listsPods = true;
        planner.run();
        Settling settling = new Settling(planner.cluster, settings);
        settling.arriveAll(planner.planned, planner.pods.pending());
        return settling.occupiedNodes();
    }

    /** As {@link #settle}, with the cluster that is left. */
    public static Settlement settlement(
            Cluster cluster, AutoscalerSettings settings, Strategy strategy, long seed, Timing timing) {
        Planner planner = new Planner(cluster, settings, strategy, seed);
        planner.listsPods = true;
        Plan plan = planner.run();
        // Both the check of a burst and the settling use up the cluster.
        if (new BurstCheck(planner.cluster, planner.pods, plan).mayWarn(timing)) {
            plan = plan(cluster, settings, strategy, seed, timing);
        }
        Settling settling = new Settling(planner.cluster, settings);
        SettledCluster result = settling.after(plan, planner.planned, planner.pods.pending(), planner.chance);
        return new Settlement(
                result, () -> RemainingCluster.of(cluster, settling.remainingNodes()), settling::occupiedNodes);
    }

    private List<Settling.PlannedNode> planned(List<NodeState> nodes) {
        List<Settling.PlannedNode> all = new ArrayList<>();
        for (NodeState node : nodes) {
            all.add(new Settling.PlannedNode(loads.get(all.size()), node.kind().spec(), List.copyOf(node.pods())));
        }
        return all;
    }

    private Plan run() {
        int[] before = cluster.groups().stream().mapToInt(LiveNodeGroup::target).toArray();
        int[] upcoming =
                cluster.groups().stream().mapToInt(LiveNodeGroup::upcoming).toArray();
        int loop = 0;
        while (loop(loop)) {
            loop++;
        }
        warnings.addAll(overruns);
        List<Plan.GroupSize> sizes = new ArrayList<>();
        for (LiveNodeGroup group : cluster.groups()) {
            sizes.add(new Plan.GroupSize(
                    group.name(),
                    before[sizes.size()],
                    group.target(),
                    toMinSize.getOrDefault(group, 0),
                    group.spec().hourlyPrice(),
                    upcoming[sizes.size()],
                    OptionalDouble.empty(),
                    OptionalDouble.empty()));
        }
        PlanBill bill = PlanCost.of(cluster, sizes, verdicts);
        return new Plan(
                rounds,
                bill.charge(sizes),
                pods.totals(firstLeftOver, fitUpcoming),
                unschedulable,
                pods.belowCutoff(),
                pods.preempted(),
                verdicts,
                loads,
                bill.cost(),
                List.copyOf(warnings),
                Admissions.NONE,
                Optional.empty(),
                List.of());
    }

    /** The view's nodes are the registered ones, and then each group's unregistered upcoming ones. */
    private List<NodeLoad> loads(List<NodeState> nodes) {
        List<NodeLoad> all = new ArrayList<>();
        for (LiveNode liveNode : cluster.liveNodes()) {
            all.add(load(Optional.of(liveNode.name()), liveNode.node().group(), nodes.get(all.size())));
        }
        for (LiveNodeGroup group : cluster.groups()) {
            for (int i = group.expectsNodes() ? group.unregistered() : 0; i > 0; i--) {
                all.add(load(Optional.empty(), Optional.of(group.name()), nodes.get(all.size())));
            }
        }
        return all;
    }

    private static NodeLoad load(Optional<String> name, Optional<String> group, NodeState node) {
        Resources allocatable = node.kind().spec().allocatable();
        return new NodeLoad(
                name,
                group,
                node.podCount(),
                (double) node.requestedCpu() / Math.max(1, allocatable.cpuMillis()),
                (double) node.requestedMemory() / Math.max(1, allocatable.memoryBytes()));
    }

    /** Whether this loop added a node. */
    private boolean loop(int number) {
        cluster.drawTemplates(chance, number);
        int draws = cluster.groups().stream()
                .mapToInt(group -> group.templates().possible().size())
                .max()
                .orElse(1);
        Attempt attempt = attempt(number, true, Integer.MAX_VALUE);
        // The real loop goes on drawing, so it ends the plan only if no zone of any group helps.
        for (int draw = 1; draw < draws && attempt.dependsOnTemplateDraw(); draw++) {
            cluster.groups().forEach(group -> group.templates().redraw());
            attempt = attempt(number, false, attempt.fewestLeftOver());
        }
        Map<LiveNodeGroup, Integer> raised = scaleUp.toMinSize();
        raised.forEach((group, count) -> {
            group.resize(count);
            toMinSize.merge(group, count, Integer::sum);
        });
        return attempt.grew() || !raised.isEmpty();
    }

    /** One loop with the templates as drawn. Of those that add nothing, the plan reports the one that places most pods. */
    private Attempt attempt(int number, boolean firstDraw, int fewestLeftOver) {
        ClusterState state = cluster.state();
        ScaleUpPass pass = scaleUp.begin(chance, number);
        List<NodeState> nodes = pass.nodes();
        if (listsPods) {
            // A new node keeps no list of its pods within the fork that made it.
            state.fork();
        }
        int overhead = podsOnUpcoming(nodes);
        UnplacedPods unplaced = pass.repack(pods.pending());
        Optional<ScaleUp.Decision> decision = pass.decide(unplaced);
        boolean best = unplaced.pods() < fewestLeftOver;
        boolean dependsOnTemplateDraw = decision.isEmpty() && (!firstDraw || scaleUp.dependsOnTemplateDraw(unplaced));
        if (decision.isEmpty() && best) {
            unschedulable = pass.explain(unplaced);
            loads = loads(nodes);
            overruns = AttachOverruns.of(state, nodes);
            planned = listsPods ? planned(nodes) : planned;
        }
        if (number == 0 && (best || decision.isPresent())) {
            firstLeftOver = unplaced.pods();
            fitUpcoming = podsOnUpcoming(nodes) - overhead;
        }
        if (number == 0 && firstDraw) {
            verdicts = ScaleDownVerdicts.of(cluster, settings, nodes, chance.at("scale-down", number));
        }
        if (listsPods) {
            state.revert();
        }
        pass.close();
        decision.ifPresent(chosen -> {
            rounds.add(chosen.round());
            chosen.nodes().forEach(LiveNodeGroup::resize);
        });
        return new Attempt(
                decision.isPresent(),
                dependsOnTemplateDraw && !unplaced.isEmpty(),
                Math.min(fewestLeftOver, unplaced.pods()));
    }

    private static int podsOnUpcoming(List<NodeState> nodes) {
        return nodes.stream()
                .filter(node -> !node.isRegistered())
                .mapToInt(NodeState::podCount)
                .sum();
    }
}
