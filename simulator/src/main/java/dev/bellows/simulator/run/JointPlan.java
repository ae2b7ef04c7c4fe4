package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.cost.PlanBill;
import dev.bellows.simulator.engine.nodeautoscaler.AutoscalerPlan;
import dev.bellows.simulator.engine.nodeautoscaler.JointWarning;
import dev.bellows.simulator.engine.nodeautoscaler.PlanRequest;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins the plans that several node autoscalers have made of one cluster. What each adds is paid for. */
final class JointPlan {
    private static final int WORKLOADS_NAMED = 3;

    private JointPlan() {}

    static Plan of(PlanRequest request, List<AutoscalerPlan> plans) {
        HourlyBill registered = new HourlyBill(request.cluster().billing());
        new LiveCluster(request.cluster(), request.settings()).liveNodes().forEach(node -> node.addTo(registered));
        Plan joint = plans.get(0).plan();
        List<Diagnostic> twice = new ArrayList<>();
        for (int later = 1; later < plans.size(); later++) {
            joint = joined(joint, plans.get(later), registered.atNodePrices());
            for (AutoscalerPlan earlier : plans.subList(0, later)) {
                answeredTwice(earlier, plans.get(later)).ifPresent(twice::add);
            }
        }
        if (!request.cluster().billing().isAtNodePrices()) {
            PlanBill bill = plans.stream()
                    .map(plan -> plan.bill().get())
                    .reduce((first, second) -> new PlanBill(
                            first.before().plus(second.before()).minus(registered),
                            concat(first.addedByGroup(), second.addedByGroup()),
                            first.removable().plus(second.removable())))
                    .orElseThrow();
            joint = joint.withCosts(bill.charge(joint.nodeGroups()), bill.cost());
        }
        return joint.withDiagnosticsFirst(twice);
    }

    private static Plan joined(Plan first, AutoscalerPlan next, OptionalDouble registered) {
        Plan second = next.plan();
        List<Unschedulable> stuck = stuckInBoth(afterSharing(unserved(first), next), unserved(second));
        return new Plan(
                concat(first.rounds(), second.rounds()),
                concat(first.nodeGroups(), second.nodeGroups()),
                totals(first.pods(), second.pods(), stuck),
                stuck,
                List.of(),
                // Both have seen the same scheduler at work, the second for pods below the first's cut-off too.
                second.preempted(),
                fromOwners(first.nodes(), second.nodes(), node -> Optional.of(node.name()), NodeVerdict::nodeGroup),
                fromOwners(first.loads(), second.loads(), NodeLoad::name, NodeLoad::nodeGroup),
                cost(first.cost(), second.cost(), registered),
                concat(first.diagnostics(), second.diagnostics()).stream()
                        .distinct()
                        .toList(),
                first.admissions(),
                first.karpenter().or(second::karpenter),
                List.of());
    }

    /** Pods that one ignores for their priority are left to the other. */
    private static List<Unschedulable> unserved(Plan plan) {
        return concat(
                plan.unschedulable(),
                plan.belowCutoff().stream()
                        .map(pods -> new Unschedulable(pods.workload(), pods.pods(), Map.of()))
                        .toList());
    }

    /** Where only their limits hold both back, the pods that one leaves over take the other's new nodes. */
    private static List<Unschedulable> afterSharing(List<Unschedulable> left, AutoscalerPlan other) {
        Set<Ref> limited = other.plan().unschedulable().stream()
                .filter(JointPlan::isHeldByLimit)
                .map(Unschedulable::workload)
                .collect(Collectors.toSet());
        Map<Ref, Integer> served =
                limited.isEmpty() ? Map.of() : other.servedByNewNodes().get();
        return left.stream()
                .map(pods -> limited.contains(pods.workload()) && isHeldByLimit(pods)
                        ? new Unschedulable(
                                pods.workload(), pods.pods() - served.getOrDefault(pods.workload(), 0), pods.reasons())
                        : pods)
                .filter(pods -> pods.pods() > 0)
                .toList();
    }

    private static boolean isHeldByLimit(Unschedulable pods) {
        return pods.reasons().values().stream()
                .flatMap(List::stream)
                .anyMatch(misfit -> misfit instanceof Misfit.AtMaxSize
                        || misfit instanceof Misfit.OverLimit
                        || misfit instanceof Misfit.OverPoolLimit);
    }

    /** The workloads that neither of two autoscalers can help, with the reasons of both. */
    static List<Unschedulable> stuckInBoth(List<Unschedulable> first, List<Unschedulable> second) {
        Map<Ref, Unschedulable> others = new HashMap<>();
        second.forEach(pods -> others.merge(
                pods.workload(),
                pods,
                (known, more) -> new Unschedulable(known.workload(), known.pods() + more.pods(), known.reasons())));
        List<Unschedulable> both = new ArrayList<>();
        for (Unschedulable pods : first) {
            Unschedulable other = others.get(pods.workload());
            if (other != null) {
                Map<String, List<Misfit>> reasons = new LinkedHashMap<>(pods.reasons());
                reasons.putAll(other.reasons());
                both.add(new Unschedulable(pods.workload(), Math.min(pods.pods(), other.pods()), reasons));
            }
        }
        return both;
    }

    private static Plan.PodTotals totals(Plan.PodTotals first, Plan.PodTotals second, List<Unschedulable> stuck) {
        int pending = Math.max(first.pending(), second.pending());
        int placed = Math.max(
                0, pending - stuck.stream().mapToInt(Unschedulable::pods).sum());
        int fitExisting = Math.min(placed, Math.min(first.fitExisting(), second.fitExisting()));
        int fitUpcoming = Math.min(placed - fitExisting, Math.max(first.fitUpcoming(), second.fitUpcoming()));
        return new Plan.PodTotals(first.total(), pending, fitExisting, first.requests(), fitUpcoming);
    }

    /** Both speak of every existing node, and the word of the one that manages it counts. */
    private static <T> List<T> fromOwners(
            List<T> first, List<T> second, Function<T, Optional<String>> name, Function<T, Optional<String>> owner) {
        Map<String, T> named = new LinkedHashMap<>();
        List<T> added = new ArrayList<>();
        for (T node : concat(first, second)) {
            name.apply(node)
                    .ifPresentOrElse(
                            key -> named.merge(
                                    key,
                                    node,
                                    (known, other) -> owner.apply(known).isPresent() ? known : other),
                            () -> added.add(node));
        }
        return concat(List.copyOf(named.values()), added);
    }

    /** Each has counted the registered nodes, and only its own of those that are on their way. */
    private static Plan.Cost cost(Plan.Cost first, Plan.Cost second, OptionalDouble registered) {
        OptionalDouble before = new Bill()
                .add(first.hourlyBefore())
                .add(second.hourlyBefore())
                .addNodes(registered, -1)
                .total();
        OptionalDouble added = sum(first.hourlyAdded(), second.hourlyAdded());
        return Plan.Cost.of(before, sum(before, added), added, sum(first.hourlyRemovable(), second.hourlyRemovable()));
    }

    private static OptionalDouble sum(OptionalDouble first, OptionalDouble second) {
        return new Bill().add(first).add(second).total();
    }

    private static Optional<Diagnostic> answeredTwice(AutoscalerPlan first, AutoscalerPlan second) {
        Set<Ref> served = second.servedByNewNodes().get().keySet();
        List<String> both = served.isEmpty()
                ? List.of()
                : first.servedByNewNodes().get().keySet().stream()
                        .filter(served::contains)
                        .map(workload -> workload.kind() + " " + workload.qualifiedName())
                        .sorted()
                        .toList();
        if (both.isEmpty()) {
            return Optional.empty();
        }
        String names = String.join(", ", both.subList(0, Math.min(WORKLOADS_NAMED, both.size())))
                + (both.size() > WORKLOADS_NAMED ? " and " + (both.size() - WORKLOADS_NAMED) + " more" : "");
        return Optional.of(JointWarning.PODS_ANSWERED_TWICE.of("both " + first.name() + " and " + second.name()
                + " would add nodes for " + names + "; the cost counts both, until the spare nodes are removed."
                + " A taint or a nodeSelector keeps a workload to one of them"));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
