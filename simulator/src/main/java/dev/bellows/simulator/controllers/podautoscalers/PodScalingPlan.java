package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.PlanInput;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdateMode;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaAdmission;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaUpdater;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import dev.bellows.simulator.podscaling.Sizing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * What the pod autoscalers do without any metric: an HPA keeps its bounds, and a VPA carries out the recommendation in
 * its status. A simulation comes to the same by running them.
 */
final class PodScalingPlan {
    private PodScalingPlan() {}

    static PlanInput of(Cluster cluster, PodAutoscalersSpec scaling) {
        if (scaling.horizontal().isEmpty()
                && scaling.vertical().isEmpty()
                && scaling.keda().scaledObjects().isEmpty()) {
            return PlanInput.of(cluster);
        }
        Map<Ref, Workload> workloads = byName(cluster);
        List<String> held = new ArrayList<>();
        for (ScaledObject object : atStart(scaling.keda().scaledObjects())) {
            workloads.computeIfPresent(
                    object.target(),
                    (ref, workload) -> scaled(workload, object.policy().withoutMetrics(workload.replicas()), held));
        }
        List<String> moved = new ArrayList<>();
        for (Hpa hpa : atStart(scaling.horizontal())) {
            workloads.computeIfPresent(hpa.target(), (ref, workload) -> bounded(workload, hpa.policy(), moved));
        }
        Map<Ref, List<Pod>> owned = DesiredPods.podsByWorkload(cluster);
        Set<Pod> replaced = Collections.newSetFromMap(new IdentityHashMap<>());
        List<String> resized = new ArrayList<>();
        for (Vpa vpa : atStart(scaling.vertical())) {
            Workload workload = workloads.get(vpa.target());
            if (workload != null
                    && vpa.update().mode().admits()
                    && !vpa.recorded().isEmpty()) {
                workloads.put(workload.ref(), sized(workload, vpa));
                List<Pod> due = due(workload, owned.getOrDefault(workload.ref(), List.of()), vpa, scaling, cluster);
                if (replaced.addAll(due)) {
                    resized.add(due.size() + " of " + workload.ref());
                }
            }
        }
        return new PlanInput(
                cluster.toBuilder()
                        .workloads(List.copyOf(workloads.values()))
                        .pods(cluster.pods().stream()
                                .filter(pod -> !replaced.contains(pod))
                                .toList())
                        .build(),
                Diagnostic.concat(
                        Diagnostic.concat(
                                tell(
                                        PodScalingWarning.REPLICAS_SET_BY_KEDA,
                                        "a ScaledObject takes the replicas of ",
                                        held),
                                tell(
                                        PodScalingWarning.REPLICAS_OUTSIDE_HPA_BOUNDS,
                                        "an HPA's bounds take the replicas of ",
                                        moved)),
                        tell(
                                PodScalingWarning.VPA_REPLACES_PODS,
                                "running pods count as pending, with the requests that a VPA recommends: ",
                                resized)),
                UnaryOperator.identity());
    }

    /** The cluster that a simulation starts from, in which no pod is made only for an HPA's first pass to delete it. */
    static Cluster withoutExcess(Cluster cluster, PodAutoscalersSpec scaling) {
        if (scaling.horizontal().isEmpty()) {
            return cluster;
        }
        Map<Ref, Workload> workloads = byName(cluster);
        Map<Ref, List<Pod>> owned = DesiredPods.podsByWorkload(cluster);
        for (Hpa hpa : atStart(scaling.horizontal())) {
            int most = Math.max(
                    hpa.policy().maxReplicas(),
                    owned.getOrDefault(hpa.target(), List.of()).size());
            workloads.computeIfPresent(
                    hpa.target(), (ref, workload) -> workload.withReplicas(Math.min(most, workload.replicas())));
        }
        return cluster.toBuilder().workloads(List.copyOf(workloads.values())).build();
    }

    private static Map<Ref, Workload> byName(Cluster cluster) {
        Map<Ref, Workload> workloads = new LinkedHashMap<>();
        cluster.workloads().forEach(workload -> workloads.put(workload.ref(), workload));
        return workloads;
    }

    private static <T> List<T> atStart(List<ObjectVersions<T>> objects) {
        return objects.stream()
                .filter(versions -> versions.from() == 0)
                .map(ObjectVersions::first)
                .toList();
    }

    /** A workload that has been scaled to 0 switches its HPA off. */
    private static Workload bounded(Workload workload, HorizontalPolicy policy, List<String> moved) {
        int replicas = Math.max(policy.minReplicas(), Math.min(policy.maxReplicas(), workload.replicas()));
        return workload.replicas() == 0 ? workload : scaled(workload, replicas, moved);
    }

    private static Workload scaled(Workload workload, int replicas, List<String> moved) {
        if (replicas == workload.replicas()) {
            return workload;
        }
        moved.add(workload.ref() + " from " + workload.replicas() + " to " + replicas);
        return workload.withReplicas(replicas);
    }

    private static Workload sized(Workload workload, Vpa vpa) {
        Map<Integer, PodShape> byOrdinal = new TreeMap<>(workload.ordinalShapes());
        byOrdinal.replaceAll((ordinal, shape) -> sized(shape, vpa));
        return workload.withShape(sized(workload.shape(), vpa)).withOrdinalShapes(byOrdinal);
    }

    private static PodShape sized(PodShape shape, Vpa vpa) {
        List<Container> before = shape.containers().running();
        List<Container> after =
                VpaAdmission.admit(before, vpa.limitRange().clamp(before, vpa.recorded()), vpa.policies());
        return after.equals(before) ? shape : shape.withContainers(after);
    }

    /** The pods that the updater gets to, a few in each pass. One that is resized in place needs the same room. */
    private static List<Pod> due(
            Workload workload, List<Pod> pods, Vpa vpa, PodAutoscalersSpec scaling, Cluster cluster) {
        List<Pod> live = pods.stream().filter(pod -> pod.deleted().isEmpty()).toList();
        List<VpaUpdater.Candidate> seen = new ArrayList<>();
        for (Pod pod : live) {
            long age = pod.created()
                    .map(time -> Duration.between(time, cluster.now()).toSeconds())
                    .orElse(0L);
            seen.add(new VpaUpdater.Candidate(
                    seen.size(), false, age, pod.shape().containers().running(), Map.of()));
        }
        List<Sizing> sizes =
                vpa.limitRange().clamp(workload.shape().containers().running(), vpa.recorded());
        // Judged as if all of them were running, as they will be once their nodes have come.
        boolean mayAct = !VpaUpdater.runOnce(
                        seen,
                        seen.size(),
                        sizes,
                        vpa.policies(),
                        vpa.update(),
                        scaling.vpaSettings(),
                        VpaUpdater.PodApi.DRY_RUN)
                .isEmpty();
        if (!mayAct || (vpa.update().mode() == UpdateMode.RECREATE && isGuarded(workload, cluster))) {
            return List.of();
        }
        return VpaUpdater.candidates(seen, sizes, vpa.policies(), vpa.update(), scaling.vpaSettings()).stream()
                .map(candidate -> live.get((int) candidate.id()))
                .toList();
    }

    /** Whether a disruption budget refuses every eviction, even while all replicas are ready. */
    private static boolean isGuarded(Workload workload, Cluster cluster) {
        return cluster.budgets().stream()
                .anyMatch(budget -> budget.namespace().equals(workload.ref().namespace())
                        && budget.selector().matches(workload.shape().labels())
                        && budget.allowance(workload.replicas(), workload.replicas()) == 0);
    }

    private static List<Diagnostic> tell(PodScalingWarning code, String lead, List<String> cases) {
        String more = cases.size() > 1 ? " (and " + (cases.size() - 1) + " more like it)" : "";
        return cases.isEmpty() ? List.of() : List.of(code.of(lead + cases.get(0) + more));
    }
}
