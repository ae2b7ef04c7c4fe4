package dev.bellows.scenarios;

import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cluster.TrialCluster;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Starts the pods of a changed or renamed workload where the old ones ran, as far as the scheduler would let them. A
 * plan would pack them all afresh, far more tightly than a rollout does, and so find that a new toleration saves nodes.
 */
final class ReplacedPods {
    private static final Set<String> KINDS = Set.of(Ref.DEPLOYMENT, Ref.ROLLOUT, Ref.STATEFUL_SET);

    private ReplacedPods() {}

    static Scenario startedInPlace(Scenario before, Scenario after, Map<Ref, Ref> newNames) {
        Map<Ref, List<Pod>> old = DesiredPods.podsByWorkload(before.cluster());
        Set<Ref> running = DesiredPods.podsByWorkload(after.cluster()).keySet();
        List<Workload> emptied = before.cluster().workloads().stream()
                .filter(one -> KINDS.contains(one.ref().kind()))
                .filter(one -> old.containsKey(one.ref()) && !running.contains(one.ref()))
                .toList();
        if (emptied.isEmpty()) {
            return after;
        }
        // As planned, a workload has the replicas that its HPA allows, and the requests that its VPA gives.
        Map<Ref, Workload> planned = after.plannedCluster().workloads().stream()
                .filter(one -> !running.contains(one.ref()))
                .collect(Collectors.toMap(Workload::ref, one -> one));
        List<Workload> added = addedWithoutForerunner(before.cluster(), after.cluster(), newNames);
        List<Pod> waiting = new ArrayList<>();
        for (Workload earlier : emptied) {
            Optional.ofNullable(planned.get(newNames.getOrDefault(earlier.ref(), earlier.ref())))
                    .or(() -> takeOfSameSize(earlier, added).map(planned::get))
                    .ifPresent(workload ->
                            waiting.addAll(successors(old.getOrDefault(earlier.ref(), List.of()), workload)));
        }
        Cluster cluster = after.cluster();
        return waiting.isEmpty()
                ? after
                : after.withCluster(cluster.toBuilder()
                        .pods(Stream.concat(cluster.pods().stream(), thoseThatStart(waiting, after).stream())
                                .toList())
                        .build());
    }

    private static List<Workload> addedWithoutForerunner(Cluster before, Cluster after, Map<Ref, Ref> newNames) {
        Set<Ref> known = before.workloads().stream().map(Workload::ref).collect(Collectors.toSet());
        return after.workloads().stream()
                .filter(one -> KINDS.contains(one.ref().kind()))
                .filter(one -> !known.contains(one.ref()) && !newNames.containsValue(one.ref()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Whatever it runs, a new workload of a deleted one's size needs no other nodes than that did. */
    private static Optional<Ref> takeOfSameSize(Workload deleted, List<Workload> added) {
        Optional<Workload> same = added.stream()
                .filter(one -> one.shape().requests().equals(deleted.shape().requests()))
                .findFirst();
        same.ifPresent(added::remove);
        return same.map(Workload::ref);
    }

    private static List<Pod> successors(List<Pod> old, Workload workload) {
        Ref ref = workload.ref();
        List<Pod> pods = new ArrayList<>();
        for (Pod pod : old) {
            if (pod.deleted().isPresent() || pod.node().isEmpty()) {
                continue;
            }
            boolean needsOrdinal =
                    ref.kind().equals(Ref.STATEFUL_SET) && !pod.workload().equals(Optional.of(ref));
            String name =
                    needsOrdinal ? ref.name() + "-" + (workload.lifecycle().firstOrdinal() + pods.size()) : pod.name();
            PodShape shape = workload.ordinalShapes().getOrDefault(DesiredPods.ordinal(ref, name), workload.shape());
            Pod.Builder next = needsOrdinal
                    ? Pod.builder(name, shape)
                            .controller(ref)
                            .node(pod.node().get())
                            .ready(pod.ready())
                    : pod.toBuilder().shape(shape);
            pods.add(next.workload(ref).build());
        }
        return pods;
    }

    /** A spread constraint or an affinity may let a pod start only once others have. */
    private static List<Pod> thoseThatStart(List<Pod> pods, Scenario scenario) {
        TrialCluster trial = new TrialCluster(scenario.cluster(), scenario.autoscaler());
        List<Pod> started = new ArrayList<>();
        List<Pod> waiting = pods;
        int before;
        do {
            before = started.size();
            List<Pod> refused = new ArrayList<>();
            waiting.forEach(pod -> (trial.start(pod) ? started : refused).add(pod));
            waiting = refused;
        } while (started.size() > before);
        return started;
    }
}
