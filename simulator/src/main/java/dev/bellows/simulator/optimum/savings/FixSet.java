package dev.bellows.simulator.optimum.savings;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.nodeautoscaler.PoolAutoscaler;
import dev.bellows.simulator.model.AutoscalingOptions;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.Saving;
import dev.bellows.simulator.run.PoolSide;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The fixes that some nodes need. Each is made in the input just as its {@code --set} would make it on loading. */
final class FixSet {
    private final Cluster cluster;
    private final Plan plan;
    private final PodFixes pods;
    private final List<NodeGroup> groups;
    private final List<Node> nodes;
    private final List<DisruptionBudget> budgets;
    private final List<Saving.Fix> fixes = new ArrayList<>();
    private final Map<Flag<Double>, Integer> tenthsByFlag = new LinkedHashMap<>();
    private AutoscalerSettings settings;
    private ControllerSpecs specs;

    /** Leaves out the fixes that cannot be tried, so the nodes that need those stay. */
    FixSet(FixableInput input, Plan plan, Map<Ref, List<Integer>> podsByWorkload, List<NodeVerdict> held) {
        cluster = input.cluster();
        settings = input.settings();
        specs = input.specs();
        this.plan = plan;
        pods = new PodFixes(cluster, podsByWorkload);
        groups = new ArrayList<>(cluster.nodeGroups());
        nodes = new ArrayList<>(cluster.nodes());
        budgets = new ArrayList<>(cluster.budgets());
        Map<Blocker.Cause, List<NodeVerdict>> byCause = new LinkedHashMap<>();
        for (NodeVerdict node : held) {
            node.blockers().stream()
                    .flatMap(blocker -> blocker.cause().stream())
                    .distinct()
                    .forEach(cause -> byCause.computeIfAbsent(cause, unused -> new ArrayList<>())
                            .add(node));
        }
        byCause.forEach(this::fix);
        tenthsByFlag.forEach((flag, tenths) -> {
            settings = settings.with(flag, "0." + tenths);
            add(
                    Saving.Kind.THRESHOLD,
                    "raise " + flag.name() + " to 0." + tenths,
                    "autoscaler." + flag.name() + "=0." + tenths);
        });
    }

    List<Saving.Fix> fixes() {
        return fixes;
    }

    FixableInput applied() {
        return new FixableInput(
                pods.applyTo(cluster.toBuilder())
                        .nodeGroups(groups)
                        .nodes(nodes)
                        .budgets(budgets)
                        .build(),
                settings,
                specs);
    }

    private void fix(Blocker.Cause cause, List<NodeVerdict> held) {
        String name = cause.object().name();
        switch (cause.rule()) {
            case SAFE_TO_EVICT, DO_NOT_DISRUPT -> {
                if (cause.object().namespace().isEmpty()) {
                    allowDisruption(name);
                } else {
                    pods.annotate(cause, held).ifPresent(fixes::add);
                }
            }
            case DISRUPTION_BUDGET ->
                budgets.replaceAll(budget -> budget.name().equals(name)
                                && budget.namespace().equals(cause.object().namespace())
                        ? loosened(budget)
                        : budget);
            case SCALE_DOWN_DISABLED -> enableScaleDown(name);
            case UTILIZATION_THRESHOLD ->
                groups.replaceAll(group -> group.name().equals(name) ? withThreshold(group, held) : group);
            case MIN_SIZE ->
                groups.replaceAll(group -> group.name().equals(name) ? withRoomFor(group, held.size()) : group);
            case CONSOLIDATION_POLICY -> relax(name, Saving.Kind.POLICY, "consolidationPolicy");
            case CONSOLIDATE_AFTER -> relax(name, Saving.Kind.POLICY, "consolidateAfter");
            case NODE_POOL_BUDGET -> relax(name, Saving.Kind.BUDGET, "budget of 0");
        }
    }

    private void add(Saving.Kind kind, String description, String... keysAndValues) {
        fixes.add(new Saving.Fix(kind, description, List.of(keysAndValues)));
    }

    private void enableScaleDown(String name) {
        nodes.replaceAll(node -> node.name().equals(name)
                ? node.toBuilder().scaleDownDisabled(false).build()
                : node);
        add(
                Saving.Kind.ANNOTATION,
                "take scale-down-disabled off node " + name,
                "Node/" + name + ":metadata.annotations[cluster-autoscaler.kubernetes.io/scale-down-disabled]=null");
    }

    private void allowDisruption(String node) {
        specs = poolAutoscaler().allowingDisruptionOf(node, specs);
        add(
                Saving.Kind.ANNOTATION,
                "take karpenter.sh/do-not-disrupt off node " + node,
                "Node/" + node + ":" + PodFixes.NO_DO_NOT_DISRUPT);
    }

    private PoolAutoscaler poolAutoscaler() {
        return PoolSide.of(cluster, specs).orElseThrow().autoscaler();
    }

    /** Lifts each constraint of the pool whose words begin so. */
    private void relax(String pool, Saving.Kind kind, String constraint) {
        Set<List<String>> done = new HashSet<>();
        while (true) {
            // Each is a change to the specs as they are by then.
            PoolAutoscaler.Relaxation next = poolAutoscaler().relaxations(specs).stream()
                    .filter(one -> one.pool().equals(pool)
                            && one.constraint().startsWith(constraint)
                            && !done.contains(one.settings()))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                return;
            }
            done.add(next.settings());
            specs = next.specs();
            fixes.add(new Saving.Fix(
                    kind,
                    "lift NodePool " + pool + "'s " + next.constraint() + " (" + next.risk() + ")",
                    next.settings()));
        }
    }

    /** The least change that allows one eviction. An edited budget's status no longer counts. */
    private DisruptionBudget loosened(DisruptionBudget budget) {
        List<Pod> selected = cluster.pods().stream()
                .filter(pod -> pod.shape().namespace().equals(budget.namespace())
                        && budget.selector().matches(pod.shape().labels()))
                .toList();
        int healthy = (int) selected.stream()
                .filter(pod ->
                        pod.ready() && pod.node().isPresent() && pod.deleted().isEmpty())
                .count();
        Optional<DisruptionBudget.Amount> floor = budget.minAvailable().filter(amount -> !amount.percent());
        int stated = budget.maxUnavailable()
                .filter(amount -> !amount.percent())
                .map(DisruptionBudget.Amount::value)
                .orElse(0);
        int value = floor.map(amount -> Math.max(0, Math.min(amount.value(), healthy) - 1))
                .orElse(Math.max(stated, selected.size() - healthy) + 1);
        if (floor.filter(amount -> amount.value() == value).isPresent()) {
            return budget;
        }
        String field = floor.isPresent() ? "minAvailable" : "maxUnavailable";
        String key = "pdb/" + budget.namespace() + "/" + budget.name() + ":spec.";
        List<String> edits = new ArrayList<>(List.of(key + field + "=" + value));
        if (floor.isEmpty() && budget.minAvailable().isPresent()) {
            edits.add(key + "minAvailable=null");
        }
        if (budget.disruptionsAllowed().isPresent()) {
            // A status that another option states would still count.
            edits.add("pdb/" + budget.namespace() + "/" + budget.name() + ":status=null");
        }
        fixes.add(new Saving.Fix(
                Saving.Kind.BUDGET,
                "give PodDisruptionBudget " + budget.namespace() + "/" + budget.name() + " " + field + ": " + value,
                edits));
        Optional<DisruptionBudget.Amount> amount = Optional.of(new DisruptionBudget.Amount(value, false));
        return new DisruptionBudget(
                budget.namespace(),
                budget.name(),
                budget.selector(),
                floor.isPresent() ? amount : Optional.empty(),
                floor.isPresent() ? Optional.empty() : amount,
                OptionalInt.empty(),
                budget.alwaysAllowsUnhealthy());
    }

    /** A group's own threshold wins over the flag, so it is the one to raise. */
    private NodeGroup withThreshold(NodeGroup group, List<NodeVerdict> held) {
        int tenths = held.stream().mapToInt(HeldNodes::tenths).max().orElseThrow();
        boolean gpu = Resources.GPUS.stream()
                .anyMatch(name -> group.template().allocatable().get(name) > 0);
        Flag<Double> flag = gpu ? Flag.SCALE_DOWN_GPU_UTILIZATION_THRESHOLD : Flag.SCALE_DOWN_UTILIZATION_THRESHOLD;
        AutoscalingOptions own = group.options();
        if ((gpu ? own.scaleDownGpuUtilizationThreshold() : own.scaleDownUtilizationThreshold()).isEmpty()) {
            tenthsByFlag.merge(flag, tenths, Math::max);
            return group;
        }
        add(
                Saving.Kind.THRESHOLD,
                "raise node group " + group.name() + "'s " + flag.name() + " to 0." + tenths,
                "nodeGroups[" + group.name() + "].autoscaler." + flag.name() + "=0." + tenths);
        Optional<Double> raised = Optional.of(tenths / 10.0);
        return group.toBuilder()
                .options(new AutoscalingOptions(
                        gpu ? own.scaleDownUtilizationThreshold() : raised,
                        gpu ? raised : own.scaleDownGpuUtilizationThreshold(),
                        own.scaleDownUnneededTime(),
                        own.scaleDownUnreadyTime(),
                        own.maxNodeProvisionTime(),
                        own.ignoreDaemonSetsUtilization()))
                .build();
    }

    private NodeGroup withRoomFor(NodeGroup group, int more) {
        int size = plan.nodeGroups().stream()
                .filter(sized -> sized.name().equals(group.name()))
                .mapToInt(Plan.GroupSize::before)
                .sum();
        long going = plan.nodes().stream()
                .filter(node -> node.nodeGroup().equals(Optional.of(group.name()))
                        && (node.removable() || node.verdict() == Verdict.CURRENTLY_BEING_DELETED))
                .count();
        int minSize = (int) Math.max(0, size - going - more);
        if (minSize >= group.minSize()) {
            return group;
        }
        add(
                Saving.Kind.MINIMUM,
                "lower node group " + group.name() + "'s minSize from " + group.minSize() + " to " + minSize,
                "nodeGroups[" + group.name() + "].minSize=" + minSize);
        return group.toBuilder().minSize(minSize).build();
    }
}
