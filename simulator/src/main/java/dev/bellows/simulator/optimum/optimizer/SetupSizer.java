package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.controllers.clusterautoscaler.plan.Planner;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.Timing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the nodes that a setup needs to take over today's pods. One plan from nothing does not: it sees one zone of a
 * group at a time, knows a group only by its template, and gladly puts all of a workload's replicas on one node.
 */
final class SetupSizer {
    /** A group over several zones gets a part of its new nodes where they are needed, so it may take a few plans. */
    private static final int MAX_PLANS = 12;

    /** In the units of {@link RunOutcome#work}. A dump's pods come one by one, and each plan reads their rules anew. */
    private static final long WORK_PER_POD = 100;

    /**
     * Groups with their sizes.
     *
     * @param plan of a cluster that starts with them
     * @param podsAtRisk pods that run today, and for which no place was found that is as safe
     */
    record Sized(List<NodeGroup> groups, Plan plan, int podsAtRisk, long work) {}

    private final Cluster fresh;

    /** Also asks for room for expendable pods and for replicas apart, and counts on none on the nodes that stay. */
    private final Cluster demanding;

    private final boolean demandsMore;
    private final RedundantWorkloads redundant;
    private final Map<Ref, Integer> pendingToday = new HashMap<>();
    private final AutoscalerSettings settings;
    private final AutoscalerSettings settling;
    private final boolean zonesMatter;

    SetupSizer(OptimizationProblem problem, PodNeeds needs, List<Node> todaysNodes) {
        settling = problem.settings().with(Flag.ENABLE_CSI_NODE_AWARE_SCHEDULING, "true");
        // No plan's figure depends on scale-down, and its verdicts take time.
        settings = problem.settings().with(Flag.SCALE_DOWN_ENABLED, "false");
        redundant = new RedundantWorkloads(problem.standing(), todaysNodes);
        zonesMatter = needs.heedsZones() || redundant.spanZones();
        fresh = FreshStart.of(problem.admitted());

        DesiredPods desired = DesiredPods.of(problem.admitted(), new Chance(problem.seed()));
        int cutoff = settings.get(Flag.EXPENDABLE_PODS_PRIORITY_CUTOFF);
        List<Pod> pods = redundant.keptApart(new DesiredPods(
                desired.kept().stream().map(pod -> heeded(pod, cutoff)).toList(), desired.missing()));
        Cluster apart = FreshStart.of(problem.admitted().toBuilder().pods(pods).build());
        demanding = apart.toBuilder()
                .nodes(apart.nodes().stream()
                        .map(node -> node.toBuilder().cordoned(true).build())
                        .toList())
                .build();
        demandsMore = !demanding.nodes().isEmpty() || !pods.equals(desired.kept());

        desired.missing().forEach(missing -> pendingToday.merge(missing.workload(), missing.count(), Integer::sum));
        desired.kept().stream()
                .filter(pod -> pod.node().isEmpty())
                .forEach(pod -> pendingToday.merge(pod.workloadOrSelf(), 1, Integer::sum));
    }

    /** The autoscaler adds no node for an expendable pod, but one that runs today must have room afterwards too. */
    private static Pod heeded(Pod pod, int cutoff) {
        return pod.node().isEmpty() || pod.shape().priority() >= cutoff
                ? pod
                : pod.toBuilder()
                        .shape(pod.shape().toBuilder().priority(cutoff).build())
                        .build();
    }

    /** What sizing any setup takes, at the least. */
    long leastWork() {
        return WORK_PER_POD * fresh.pods().size();
    }

    /**
     * Sizes the groups, from the sizes that they have.
     *
     * @param stuckToday by workload, the pods that today's autoscaler leaves pending
     */
    Sized size(List<NodeGroup> groups, List<String> chain, Strategy strategy, long seed, Map<Ref, Integer> stuckToday) {
        // The priority expander goes by the groups' names.
        boolean split = zonesMatter
                && !chain.contains("priority")
                && groups.stream().anyMatch(group -> group.zones().size() > 1);
        List<List<NodeGroup>> parts = groups.stream()
                .map(group ->
                        group.toBuilder().providerTemplate(Optional.empty()).build())
                .map(group -> split ? byZone(group) : List.of(group))
                .toList();
        // Today's cost is taken once scale-down has settled, so a setup must not be charged for an overshoot either.
        SettledCluster settled = Planner.settle(
                demanding.toBuilder()
                        .nodeGroups(parts.stream()
                                .flatMap(List::stream)
                                .map(group -> group.toBuilder()
                                        .minSize(Math.min(group.maxSize(), Math.max(group.minSize(), group.size())))
                                        .build())
                                .toList())
                        .build(),
                settling,
                strategy,
                seed,
                Timing.INSTANT);
        Plan proof = settled.plan();
        long work = leastWork() + RunOutcome.workOf(proof);
        Map<String, Integer> after = settled.nodeGroups();
        List<NodeGroup> sized = IntStream.range(0, groups.size())
                .mapToObj(i -> withSize(groups.get(i), sizeOf(parts.get(i), after)))
                .toList();

        if (demandsMore
                && zonesMatter
                && groups.stream().anyMatch(group -> group.zones().size() > 1)) {
            Sized apart = growUntilStable(demanding, sized, strategy, seed);
            sized = apart.groups();
            proof = apart.plan();
            work += apart.work();
        }
        Sized stable = growUntilStable(fresh, sized, strategy, seed);
        return new Sized(
                withMinSizes(stable.groups()),
                stable.plan(),
                demandsMore ? podsAtRisk(proof, stuckToday) : 0,
                work + stable.work());
    }

    /** A pod that is pending today may be meant for the nodes that stay, and so need not find room in the groups. */
    private int podsAtRisk(Plan proof, Map<Ref, Integer> stuckToday) {
        return RunOutcome.byWorkload(proof.unschedulable()).entrySet().stream()
                .mapToInt(stuck -> Math.max(
                        0,
                        stuck.getValue()
                                - (redundant.includes(stuck.getKey()) ? stuckToday : pendingToday)
                                        .getOrDefault(stuck.getKey(), 0)))
                .sum();
    }

    /** Lets each plan's nodes arrive, in their groups' zones by turns, until a plan asks for no more. */
    private Sized growUntilStable(Cluster cluster, List<NodeGroup> start, Strategy strategy, long seed) {
        List<NodeGroup> groups = start;
        long work = 0;
        for (int plans = 1; ; plans++) {
            Plan plan = Planner.plan(cluster.toBuilder().nodeGroups(groups).build(), settings, strategy, seed);
            work += RunOutcome.workOf(plan);
            if (plans == MAX_PLANS || plan.nodeGroups().stream().allMatch(group -> group.after() == group.before())) {
                return new Sized(groups, plan, 0, work);
            }
            Map<String, Integer> after = RunOutcome.sizesAfter(plan);
            groups = groups.stream()
                    .map(group -> withSize(group, after.getOrDefault(group.name(), 0)))
                    .toList();
        }
    }

    /** One group for each zone, with the nodes that the zone gets by turns. No group of the input has a space in its name. */
    private static List<NodeGroup> byZone(NodeGroup group) {
        int zones = group.zones().size();
        return zones < 2
                ? List.of(group)
                : IntStream.range(0, zones)
                        .mapToObj(zone -> group.toBuilder()
                                .name(group.name() + " " + group.zones().get(zone))
                                .zones(List.of(group.zones().get(zone)))
                                .minSize(0)
                                .maxSize(turns(group.maxSize(), zone, zones))
                                .size(turns(group.size(), zone, zones))
                                .build())
                        .toList();
    }

    private static int turns(int nodes, int zone, int zones) {
        return nodes / zones + (zone < nodes % zones ? 1 : 0);
    }

    /** The parts' nodes together, and enough for the turn to reach each zone that has any. */
    private static int sizeOf(List<NodeGroup> parts, Map<String, Integer> sizes) {
        int sum = 0;
        int reach = 0;
        for (int zone = 0; zone < parts.size(); zone++) {
            int nodes = sizes.getOrDefault(parts.get(zone).name(), 0);
            sum += nodes;
            reach = nodes > 0 ? zone + 1 : reach;
        }
        return Math.max(sum, reach);
    }

    private static NodeGroup withSize(NodeGroup group, int size) {
        return group.toBuilder().size(size).exists(group.exists() || size > 0).build();
    }

    /** Scale-down would otherwise put the replicas together again. One machine's groups in two zones need a node each. */
    private List<NodeGroup> withMinSizes(List<NodeGroup> groups) {
        List<NodeGroup> used = groups.stream()
                .filter(group -> group.size() > 0 && redundant.mayUse(group))
                .toList();
        return groups.stream()
                .map(group -> {
                    boolean hasTwin = used.stream()
                            .anyMatch(other -> !other.zones().equals(group.zones())
                                    && other.node().taints().equals(group.node().taints())
                                    && other.node()
                                            .capacity()
                                            .equals(group.node().capacity()));
                    int floor = used.contains(group)
                            ? Math.min(group.size(), hasTwin && group.zones().size() == 1 ? 1 : 2)
                            : 0;
                    return group.toBuilder()
                            .minSize(Math.max(group.minSize(), Math.min(floor, group.maxSize())))
                            .build();
                })
                .toList();
    }
}
