package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.coverage.CoverageWarning;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Warns where objects together set off something that is not modelled, though each one's fields are read. */
final class UnmodelledStates {
    /** Admission lets every pod stay under these for five minutes, so they do not concern a plan. */
    private static final Set<String> BRIEFLY_TOLERATED =
            Set.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");

    private static final Set<String> SCALABLE = Set.of(Ref.REPLICA_SET, Ref.REPLICATION_CONTROLLER, Ref.STATEFUL_SET);

    private UnmodelledStates() {}

    static void warn(Inventory inventory, FieldReaders fields) {
        warnOfTaintEvictions(inventory, fields);
        warnOfStalledStatefulSets(inventory, fields);
        warnOfUncountableBudgets(inventory, fields);
    }

    private static void warnOfTaintEvictions(Inventory inventory, FieldReaders fields) {
        Map<String, NodeObject> tainted = inventory.nodes().stream()
                .filter(node -> node.taints().stream().anyMatch(taint -> taint.effect() == Taint.Effect.NO_EXECUTE))
                .collect(Collectors.toMap(NodeObject::name, node -> node));
        for (Pod pod : tainted.isEmpty() ? List.<Pod>of() : inventory.pods()) {
            NodeObject node = tainted.get(pod.node().orElse(""));
            if (node == null || pod.deleted().isPresent() || pod.shape().role() != PodShape.Role.ORDINARY) {
                continue;
            }
            for (Taint taint : node.taints()) {
                boolean later = BRIEFLY_TOLERATED.contains(taint.key());
                if (taint.effect() == Taint.Effect.NO_EXECUTE
                        && (later || !taint.isToleratedBy(pod.shape().tolerations()))) {
                    (later ? fields.simulationWarnings() : fields.warnings())
                            .add(
                                    CoverageWarning.TAINT_EVICTION_NOT_MODELLED,
                                    "evictions by taints",
                                    node.location(),
                                    "eviction by the taint " + taint + " is not modelled: " + name(pod)
                                            + " stays on the node, though a cluster would evict it");
                }
            }
        }
    }

    private static void warnOfStalledStatefulSets(Inventory inventory, FieldReaders fields) {
        Map<Ref, Pod> unready = new HashMap<>();
        Map<Ref, Integer> made = new HashMap<>();
        for (Pod pod : inventory.pods()) {
            pod.workload().filter(ref -> ref.kind().equals(Ref.STATEFUL_SET)).ifPresent(set -> {
                made.merge(set, 1, Integer::sum);
                if (!pod.ready() || pod.node().isEmpty()) {
                    unready.putIfAbsent(set, pod);
                }
            });
        }
        for (Workload set : inventory.workloads()) {
            Pod pod = unready.get(set.ref());
            int missing = set.replicas() - made.getOrDefault(set.ref(), 0);
            if (pod != null && missing > 0 && set.lifecycle().ordered()) {
                fields.warnings()
                        .add(
                                CoverageWarning.STATEFULSET_STALLED,
                                "stalled StatefulSets",
                                Objects.requireNonNull(inventory.locations().get(set.ref())),
                                "makes no more pods until " + name(pod) + " is ready; that is taken to happen, so "
                                        + missing + " more are counted");
            }
        }
    }

    /** The disruption controller asks the pods' owners for their scale, unless a plain minAvailable spares it that. */
    private static void warnOfUncountableBudgets(Inventory inventory, FieldReaders fields) {
        Map<String, List<DisruptionBudget>> byNamespace = inventory.budgets().stream()
                .filter(budget -> budget.disruptionsAllowed().isEmpty()
                        && (budget.maxUnavailable().isPresent()
                                || budget.minAvailable()
                                        .filter(DisruptionBudget.Amount::percent)
                                        .isPresent()))
                .collect(Collectors.groupingBy(DisruptionBudget::namespace));
        for (Pod pod : byNamespace.isEmpty() ? List.<Pod>of() : inventory.pods()) {
            String owner = pod.controller().map(Ref::kind).orElse(Ref.REPLICA_SET);
            if (SCALABLE.contains(owner) || pod.shape().role() != PodShape.Role.ORDINARY) {
                continue;
            }
            for (DisruptionBudget budget : byNamespace.getOrDefault(pod.shape().namespace(), List.of())) {
                if (budget.selector().matches(pod.shape().labels())) {
                    fields.warnings()
                            .add(
                                    CoverageWarning.BUDGET_OWNER_WITHOUT_SCALE,
                                    "PodDisruptionBudget " + budget.namespace() + "/" + budget.name()
                                            + " is worked out from the pods that it selects; in a cluster it allows no"
                                            + " eviction unless their " + owner + " has a scale subresource");
                }
            }
        }
    }

    private static String name(Pod pod) {
        return pod.shape().namespace() + "/" + pod.name();
    }
}
