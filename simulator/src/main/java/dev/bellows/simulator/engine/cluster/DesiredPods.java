package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The pods that there are once every controller has its number of replicas.
 *
 * @param kept the cluster's own pods, without the surplus ones
 * @param missing the pods that controllers would make
 */
public record DesiredPods(List<Pod> kept, List<Missing> missing) {
    /**
     * Replicas that are yet to be made.
     *
     * @param name a StatefulSet's pod that differs from the others; null for like pods
     */
    public record Missing(
            Ref workload,
            PodShape shape,
            int count,
            @Nullable String name) {
        /** Not yet placed. */
        public PodBatch batchIn(ClusterState state) {
            CompiledShape compiled = state.shape(shape);
            return name == null
                    ? PodBatch.replicas(compiled, workload, count)
                    : PodBatch.single(compiled, workload, workload, name);
        }
    }

    public static DesiredPods of(Cluster cluster, Chance chance) {
        Map<Ref, List<Pod>> owned = podsByWorkload(cluster);
        Set<Pod> surplus = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Missing> missing = new ArrayList<>();
        for (Workload workload : cluster.workloads()) {
            List<Pod> pods = owned.getOrDefault(workload.ref(), List.of());
            int extra = pods.size() - workload.replicas();
            if (workload.ref().kind().equals(Ref.STATEFUL_SET)
                    && pods.stream().allMatch(pod -> ordinal(workload.ref(), pod.name()) >= 0)) {
                byOrdinal(workload, pods, surplus, missing);
            } else if (extra > 0) {
                SplittableRandom random = chance.of(workload.ref().toString()).at("shrink", 0);
                surplus.addAll(surplus(workload, pods, cluster.now(), random));
            } else if (extra < 0) {
                missing.add(new Missing(workload.ref(), workload.shape(), -extra, null));
            }
        }
        List<Pod> kept = new ArrayList<>(cluster.pods());
        kept.removeIf(surplus::contains);
        return new DesiredPods(kept, missing);
    }

    /** The pods that count among each workload's replicas. */
    public static Map<Ref, List<Pod>> podsByWorkload(Cluster cluster) {
        Map<Ref, List<Pod>> owned = new HashMap<>();
        for (Pod pod : cluster.pods()) {
            // A StatefulSet waits for a terminating pod to go before it makes another; the others replace it at once.
            pod.workload()
                    .filter(owner -> pod.deleted().isEmpty() || owner.kind().equals(Ref.STATEFUL_SET))
                    .ifPresent(owner -> owned.computeIfAbsent(owner, unused -> new ArrayList<>())
                            .add(pod));
        }
        return owned;
    }

    /** The cluster without the pods that its rollouts are about to replace, and so without their surge. */
    public static Cluster afterRollouts(Cluster cluster) {
        Map<Ref, Workload> deployments = cluster.workloads().stream()
                .filter(Workload::surges)
                .collect(Collectors.toMap(Workload::ref, workload -> workload));
        return cluster.toBuilder()
                .pods(cluster.pods().stream()
                        .filter(pod -> pod.workload()
                                .map(deployments::get)
                                .filter(owner -> owner.isOutdated(pod))
                                .isEmpty())
                        .toList())
                .build();
    }

    /** The number that ends the name of a StatefulSet's pod, or -1. */
    public static int ordinal(Ref set, String pod) {
        String prefix = set.name() + "-";
        String suffix = pod.startsWith(prefix) ? pod.substring(prefix.length()) : "";
        return !suffix.isEmpty() && suffix.length() < 10 && suffix.chars().allMatch(c -> c >= '0' && c <= '9')
                ? Integer.parseInt(suffix)
                : -1;
    }

    /** In a rollout, outdated pods stay beside the new ones as far as the surge allows, until all of those are ready. */
    private static List<Pod> surplus(Workload workload, List<Pod> pods, Instant now, SplittableRandom random) {
        Map<String, Integer> nodeIds = new HashMap<>();
        Function<Pod, PodDeletionOrder.Criteria> criteria = pod -> criteria(pod, now, nodeIds);
        List<Pod> outdated = pods.stream().filter(workload::isOutdated).toList();
        List<Pod> current =
                pods.stream().filter(pod -> !workload.isOutdated(pod)).toList();
        int replicas = workload.replicas();
        // A custom strategy may keep its old pods beside a full set of new ones, as until somebody promotes those.
        boolean rolledOut = workload.lifecycle().updateStrategy().isEmpty()
                && current.stream()
                                .filter(pod -> pod.node().isPresent() && pod.ready())
                                .count()
                        >= replicas;
        long room = rolledOut
                ? 0
                : (long) workload.lifecycle().peakSurge(replicas) + Math.max(0, replicas - current.size());
        List<Pod> deleted =
                new ArrayList<>(PodDeletionOrder.first(current.size() - replicas, current, criteria, random));
        deleted.addAll(PodDeletionOrder.first((int) Math.max(0, outdated.size() - room), outdated, criteria, random));
        return deleted;
    }

    private static void byOrdinal(Workload set, List<Pod> pods, Set<Pod> surplus, List<Missing> missing) {
        int first = set.lifecycle().firstOrdinal();
        IntPredicate isWanted = ordinal -> ordinal >= first && ordinal - first < set.replicas();
        Set<Integer> present = new HashSet<>();
        for (Pod pod : pods) {
            int ordinal = ordinal(set.ref(), pod.name());
            if (!isWanted.test(ordinal) || !present.add(ordinal)) {
                surplus.add(pod);
            }
        }
        int wanted = set.replicas() - present.size();
        for (Map.Entry<Integer, PodShape> own : set.ordinalShapes().entrySet()) {
            if (isWanted.test(own.getKey()) && !present.contains(own.getKey())) {
                missing.add(new Missing(set.ref(), own.getValue(), 1, set.ref().name() + "-" + own.getKey()));
                wanted--;
            }
        }
        if (wanted > 0) {
            missing.add(new Missing(set.ref(), set.shape(), wanted, null));
        }
    }

    private static PodDeletionOrder.Criteria criteria(Pod pod, Instant now, Map<String, Integer> nodeIds) {
        long age = Math.max(
                0,
                pod.created()
                        .map(created -> Duration.between(created, now).toSeconds())
                        .orElse(0L));
        int node = pod.node()
                .map(name -> nodeIds.computeIfAbsent(name, unused -> nodeIds.size()))
                .orElse(PodDeletionOrder.PENDING);
        return new PodDeletionOrder.Criteria(node, pod.shape().deletionCost(), pod.ready() ? age : -1, age);
    }
}
