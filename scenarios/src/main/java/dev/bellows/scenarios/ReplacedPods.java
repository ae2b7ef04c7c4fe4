package dev.bellows.scenarios;

import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Starts the pods of a resized or renamed workload where the old ones ran, as far as they fit. A plan would pack them
 * all afresh, far more tightly than a rollout does, and so find that raising a request saves nodes.
 */
final class ReplacedPods {
    private static final Set<String> KINDS = Set.of(Ref.DEPLOYMENT, Ref.ROLLOUT, Ref.STATEFUL_SET);

    private final Map<String, Resources> allocatable = new HashMap<>();
    private final Map<String, Resources> requested = new HashMap<>();
    private final List<Pod> started = new ArrayList<>();

    /** DaemonSets that are new or resized have no pods yet, and come first on every node. */
    private final Resources newDaemons;

    private ReplacedPods(Cluster before, Cluster after) {
        for (Node node : after.nodes()) {
            allocatable.put(node.name(), node.spec().allocatable());
        }
        after.pods().forEach(this::count);
        newDaemons = after.daemonSets().stream()
                .filter(set -> !before.daemonSets().contains(set))
                .map(DaemonSet::shape)
                .map(PodShape::requests)
                .reduce(Resources.NONE, Resources::plus);
    }

    static Scenario startedInPlace(Scenario before, Scenario after) {
        Map<Ref, List<Pod>> old = DesiredPods.podsByWorkload(before.cluster());
        Set<Ref> running = DesiredPods.podsByWorkload(after.cluster()).keySet();
        List<Workload> emptied = before.cluster().workloads().stream()
                .filter(one -> KINDS.contains(one.ref().kind()))
                .filter(one -> old.containsKey(one.ref()) && !running.contains(one.ref()))
                .toList();
        if (emptied.isEmpty()) {
            return after;
        }
        Set<Ref> known =
                before.cluster().workloads().stream().map(Workload::ref).collect(Collectors.toSet());
        // As planned, a workload has the replicas that its HPA allows, and the requests that its VPA gives.
        List<Workload> planned = after.plannedCluster().workloads();
        Map<Ref, Workload> byName = planned.stream().collect(Collectors.toMap(Workload::ref, one -> one));
        List<Workload> added = planned.stream()
                .filter(one -> !known.contains(one.ref()) && !running.contains(one.ref()))
                .collect(Collectors.toCollection(ArrayList::new));
        ReplacedPods pods = new ReplacedPods(before.cluster(), after.cluster());
        for (Workload earlier : emptied) {
            Optional<Workload> successor = byName.containsKey(earlier.ref())
                    ? Optional.of(byName.get(earlier.ref())).filter(one -> isResized(earlier.shape(), one.shape()))
                    : added.stream().filter(one -> isRenamed(earlier, one)).findFirst();
            successor.ifPresent(workload -> {
                added.remove(workload);
                pods.replace(old.getOrDefault(earlier.ref(), List.of()), workload);
            });
        }
        Cluster cluster = after.cluster();
        return after.withCluster(cluster.toBuilder()
                .pods(Stream.concat(cluster.pods().stream(), pods.started.stream())
                        .toList())
                .build());
    }

    private static boolean isResized(PodShape old, PodShape now) {
        return goesAlike(old, now)
                && old.affinity().equals(now.affinity())
                && old.antiAffinity().equals(now.antiAffinity());
    }

    /** A StatefulSet's pods have its name, and so do their volumes. */
    private static boolean isRenamed(Workload old, Workload now) {
        return old.ref().kind().equals(Ref.DEPLOYMENT)
                && now.ref().kind().equals(Ref.DEPLOYMENT)
                && old.shape().requests().equals(now.shape().requests())
                && goesAlike(old.shape(), now.shape());
    }

    /** Whether the same nodes suit both. Selectors of pods are left out, as they hold the name or the revision. */
    private static boolean goesAlike(PodShape old, PodShape now) {
        return placement(old).equals(placement(now));
    }

    private static List<Object> placement(PodShape pod) {
        return List.of(
                pod.nodeSelector(),
                pod.nodeAffinity(),
                pod.tolerations(),
                pod.hostPorts(),
                pod.volumes(),
                pod.spread().stream()
                        .map(rule -> List.of(rule.topologyKey(), rule.maxSkew(), rule.required(), rule.minDomains()))
                        .toList(),
                pod.affinity().stream().map(PodAffinityTerm::topologyKey).toList(),
                pod.antiAffinity().stream().map(PodAffinityTerm::topologyKey).toList());
    }

    private void replace(List<Pod> old, Workload workload) {
        Ref ref = workload.ref();
        for (Pod pod : old) {
            PodShape shape =
                    workload.ordinalShapes().getOrDefault(DesiredPods.ordinal(ref, pod.name()), workload.shape());
            if (pod.deleted().isEmpty()
                    && pod.node().filter(node -> hasRoom(node, shape)).isPresent()) {
                Pod next = pod.toBuilder().shape(shape).workload(ref).build();
                started.add(next);
                count(next);
            }
        }
    }

    private boolean hasRoom(String node, PodShape shape) {
        Resources room = allocatable.get(node);
        if (room == null) {
            return false;
        }
        Resources all =
                requested.getOrDefault(node, Resources.NONE).plus(newDaemons).plus(shape.requests());
        return shape.requests().asMap().keySet().stream().allMatch(name -> all.get(name) <= room.get(name));
    }

    private void count(Pod pod) {
        pod.node().ifPresent(node -> requested.merge(node, pod.shape().requests(), Resources::plus));
    }
}
