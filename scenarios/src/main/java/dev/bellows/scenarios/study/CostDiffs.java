package dev.bellows.scenarios.study;

import dev.bellows.scenarios.ChangedScenario;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.loader.InputWarning;
import dev.bellows.scenarios.study.CostDiff.GroupNodes;
import dev.bellows.scenarios.study.CostDiff.Side;
import dev.bellows.scenarios.study.CostDiff.WorkloadChange;
import dev.bellows.scenarios.study.CostDiff.WorkloadSize;
import dev.bellows.scenarios.study.SideRuns.SeedOutcome;
import dev.bellows.scenarios.timeline.TimelineReader;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cluster.TrialCluster;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what differs between the two sides of a change. */
final class CostDiffs {
    /** Of the cluster's cost: the same prices, added in another order, differ by less. */
    private static final double ROUNDING = 1e-10;

    private CostDiffs() {}

    static CostDiff of(ChangedScenario change, SideRuns without, SideRuns with) {
        Side before = without.side();
        Side after = with.side();
        List<SeedOutcome> old = without.outcomes();
        List<SeedOutcome> changed = with.outcomes();
        List<OptionalDouble> deltas = new ArrayList<>();
        List<Unschedulable> stuck = List.of();
        for (int seed = 0; seed < old.size(); seed++) {
            deltas.add(difference(old.get(seed).hourlyCost(), changed.get(seed).hourlyCost()));
            List<Unschedulable> more =
                    newlyStuck(old.get(seed).unschedulable(), changed.get(seed).unschedulable());
            stuck = pods(more) > pods(stuck) ? more : stuck;
        }
        Optional<Estimate> delta = Estimate.ofKnown(deltas);
        Cluster plannedBefore = change.before().plannedCluster();
        Cluster plannedAfter = change.after().plannedCluster();
        RolloutSurges surges = new RolloutSurges(change, plannedBefore, plannedAfter, after.plan());
        List<WorkloadChange> workloads = workloads(change, sizes(plannedBefore, before), sizes(plannedAfter, after));
        // Inside a commitment, new nodes cost nothing either.
        boolean fits = delta.filter(known -> known.mean() != 0)
                .map(Estimate::withinNoise)
                .orElse(after.nodes() <= before.nodes());
        Set<Ref> changedWorkloads =
                workloads.stream().map(WorkloadChange::workload).collect(Collectors.toSet());
        Timeline.Weights weights =
                TimelineReader.weights(change.before().prices().podRates());
        return new CostDiff(
                old.size(),
                change.before().timeline().map(Timeline::duration),
                before,
                after,
                delta,
                Stream.concat(old.stream(), changed.stream())
                        .flatMap(outcome -> outcome.groupNodes().keySet().stream())
                        .distinct()
                        .map(group -> new GroupNodes(group, without.meanNodes(group), with.meanNodes(group)))
                        .toList(),
                workloads,
                Stream.concat(stuck.stream(), stuckDaemonPods(change, before, after, changedWorkloads).stream())
                        .toList(),
                surges.rollouts(),
                surges.peak(),
                fits ? SpareRooms.of(before, after, changedWorkloads, weights) : Optional.empty(),
                Diagnostic.concat(
                        Diagnostic.concat(keptMachines(change), with.diagnostics()), doubtsAndAssumptions(without)),
                without.backtest());
    }

    /** No autoscaler adds a node for them, so they stay pending. */
    private static List<Unschedulable> stuckDaemonPods(
            ChangedScenario change, Side before, Side after, Set<Ref> changed) {
        if (changed.stream().noneMatch(ref -> ref.kind().equals(Ref.DAEMON_SET))) {
            return List.of();
        }
        return newlyStuck(stuckDaemonPods(change.before(), before), stuckDaemonPods(change.after(), after)).stream()
                .filter(stuck -> changed.contains(stuck.workload()))
                .toList();
    }

    private static List<Unschedulable> stuckDaemonPods(Scenario scenario, Side side) {
        return new TrialCluster(side.settled(), scenario.autoscaler())
                .daemonPodsWithoutRoom().entrySet().stream()
                        .map(set -> new Unschedulable(set.getKey(), set.getValue(), Map.of()))
                        .toList();
    }

    private static List<Diagnostic> keptMachines(ChangedScenario change) {
        Cluster after = change.after().cluster();
        Map<String, String> oldTypes = change.before().cluster().nodeGroups().stream()
                .collect(Collectors.toMap(NodeGroup::name, CostDiffs::instanceType));
        return after.nodeGroups().stream()
                .filter(group -> !instanceType(group).equals(oldTypes.getOrDefault(group.name(), instanceType(group))))
                .filter(group ->
                        after.nodes().stream().anyMatch(node -> node.group().equals(Optional.of(group.name()))))
                .map(group -> InputWarning.NODES_KEEP_THEIR_MACHINE.of("only new nodes of " + group.name()
                        + " get its new machine type; to price replacing them all, add --set afresh=true"))
                .toList();
    }

    private static String instanceType(NodeGroup group) {
        return group.template().labels().getOrDefault(Labels.INSTANCE_TYPE, "");
    }

    /** A finding that only the old cluster has is one that the change mends. */
    private static List<Diagnostic> doubtsAndAssumptions(SideRuns side) {
        return side.diagnostics().stream()
                .filter(warning -> warning.bearing() != Diagnostic.Bearing.FINDING)
                .toList();
    }

    static OptionalDouble difference(OptionalDouble before, OptionalDouble after) {
        if (before.isEmpty() || after.isEmpty()) {
            return OptionalDouble.empty();
        }
        double delta = after.getAsDouble() - before.getAsDouble();
        return OptionalDouble.of(Math.abs(delta) <= ROUNDING * before.getAsDouble() ? 0 : delta);
    }

    private static List<Unschedulable> newlyStuck(List<Unschedulable> before, List<Unschedulable> after) {
        Map<Ref, Integer> known =
                before.stream().collect(Collectors.toMap(Unschedulable::workload, Unschedulable::pods, Integer::sum));
        List<Unschedulable> more = new ArrayList<>();
        for (Unschedulable stuck : after) {
            int excused = Math.min(stuck.pods(), known.getOrDefault(stuck.workload(), 0));
            known.merge(stuck.workload(), -excused, Integer::sum);
            if (stuck.pods() > excused) {
                more.add(new Unschedulable(stuck.workload(), stuck.pods() - excused, stuck.reasons()));
            }
        }
        return more;
    }

    private static int pods(List<Unschedulable> stuck) {
        return stuck.stream().mapToInt(Unschedulable::pods).sum();
    }

    private static Map<Ref, WorkloadSize> sizes(Cluster planned, Side side) {
        Map<Ref, WorkloadSize> sizes = new HashMap<>();
        planned.workloads()
                .forEach(one -> sizes.put(
                        one.ref(), new WorkloadSize(one.replicas(), one.shape().requests())));
        Map<Ref, Integer> running = side.settled().pods().stream()
                .flatMap(pod -> pod.workload().stream())
                .collect(Collectors.toMap(ref -> ref, ref -> 1, Integer::sum));
        for (DaemonSet set : planned.daemonSets()) {
            sizes.put(
                    set.ref(),
                    new WorkloadSize(
                            running.getOrDefault(set.ref(), 0), set.shape().requests()));
        }
        return sizes;
    }

    private static List<WorkloadChange> workloads(
            ChangedScenario change, Map<Ref, WorkloadSize> before, Map<Ref, WorkloadSize> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted(WorkloadObjects.BY_NAME)
                .map(ref -> new WorkloadChange(
                        ref,
                        Optional.ofNullable(before.get(ref)),
                        Optional.ofNullable(after.get(ref)),
                        change.hasNewTemplate(ref)))
                .filter(CostDiffs::isChanged)
                .toList();
    }

    /** A DaemonSet's pods follow the nodes, which is no change to it. */
    private static boolean isChanged(WorkloadChange one) {
        return one.newTemplate()
                || (one.workload().kind().equals(Ref.DAEMON_SET)
                        ? !one.before()
                                .map(WorkloadSize::requests)
                                .equals(one.after().map(WorkloadSize::requests))
                        : !one.before().equals(one.after()));
    }
}
