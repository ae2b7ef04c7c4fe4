package dev.bellows.simulator.cluster;

import dev.bellows.simulator.chance.Chance;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The pods that there are once every controller has its number of replicas.
 *
 * @param kept the cluster's own pods, without the surplus ones
 * @param missing the pods that controllers would make
 */
public record Census(List<Pod> kept, List<Missing> missing) {
    /**
     * Replicas that are yet to be made.
     *
     * @param name a StatefulSet's pod that differs from the others; null for like pods
     */
    public record Missing(
            Ref workload,
            PodShape shape,
            int count,
            @Nullable String name) {}

    public static Census of(Cluster cluster, Chance chance) {
        Map<Ref, List<Pod>> owned = new HashMap<>();
        for (Pod pod : cluster.pods()) {
            // A StatefulSet waits for a terminating pod to go before it makes another; the others replace it at once.
            pod.workload()
                    .filter(owner -> pod.deleted().isEmpty() || owner.kind().equals(Ref.STATEFUL_SET))
                    .ifPresent(owner -> owned.computeIfAbsent(owner, unused -> new ArrayList<>())
                            .add(pod));
        }
        Set<Pod> surplus = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Missing> missing = new ArrayList<>();
        for (Workload workload : cluster.workloads()) {
            List<Pod> pods = owned.getOrDefault(workload.ref(), List.of());
            int extra = pods.size() - workload.replicas();
            if (workload.ref().kind().equals(Ref.STATEFUL_SET)
                    && pods.stream().allMatch(pod -> ordinal(workload, pod) >= 0)) {
                byOrdinal(workload, pods, surplus, missing);
            } else if (extra > 0) {
                SplittableRandom random = chance.of(workload.ref().toString()).at("shrink", 0);
                Map<String, Integer> nodeIds = new HashMap<>();
                surplus.addAll(ShrinkOrder.first(extra, pods, pod -> standing(pod, cluster.now(), nodeIds), random));
            } else if (extra < 0) {
                missing.add(new Missing(workload.ref(), workload.shape(), -extra, null));
            }
        }
        List<Pod> kept = new ArrayList<>(cluster.pods());
        kept.removeIf(surplus::contains);
        return new Census(kept, missing);
    }

    /** The number that ends a StatefulSet pod's name, or -1. */
    public static int ordinal(Workload set, Pod pod) {
        String prefix = set.ref().name() + "-";
        String suffix = pod.name().startsWith(prefix) ? pod.name().substring(prefix.length()) : "";
        return !suffix.isEmpty() && suffix.length() < 10 && suffix.chars().allMatch(c -> c >= '0' && c <= '9')
                ? Integer.parseInt(suffix)
                : -1;
    }

    private static void byOrdinal(Workload set, List<Pod> pods, Set<Pod> surplus, List<Missing> missing) {
        // The highest ordinals go. Counting, rather than comparing with replicas, also suits a set that starts above 0.
        List<Pod> sorted = new ArrayList<>(pods);
        sorted.sort(Comparator.comparingInt(pod -> ordinal(set, pod)));
        surplus.addAll(sorted.subList(Math.min(set.replicas(), sorted.size()), sorted.size()));
        Set<Integer> present = pods.stream().map(pod -> ordinal(set, pod)).collect(Collectors.toSet());
        int wanted = set.replicas() - pods.size();
        for (Map.Entry<Integer, PodShape> own : set.ordinalShapes().entrySet()) {
            if (wanted > 0 && own.getKey() < set.replicas() && !present.contains(own.getKey())) {
                missing.add(new Missing(set.ref(), own.getValue(), 1, set.ref().name() + "-" + own.getKey()));
                wanted--;
            }
        }
        if (wanted > 0) {
            missing.add(new Missing(set.ref(), set.shape(), wanted, null));
        }
    }

    private static ShrinkOrder.Standing standing(Pod pod, Instant now, Map<String, Integer> nodeIds) {
        long age = Math.max(
                0,
                pod.created()
                        .map(created -> Duration.between(created, now).toSeconds())
                        .orElse(0L));
        int node = pod.node()
                .map(name -> nodeIds.computeIfAbsent(name, unused -> nodeIds.size()))
                .orElse(ShrinkOrder.PENDING);
        return new ShrinkOrder.Standing(node, pod.shape().deletionCost(), pod.ready() ? age : -1, age);
    }
}
