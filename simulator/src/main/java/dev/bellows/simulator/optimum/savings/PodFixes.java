package dev.bellows.simulator.optimum.savings;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.plan.Saving;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Annotates the pods that hold some nodes. A pod of the input is changed itself, since a changed template would replace
 * all its workload's pods, and so try a rollout too.
 */
final class PodFixes {
    private static final String SAFE_TO_EVICT =
            "metadata.annotations[cluster-autoscaler.kubernetes.io/safe-to-evict]=\"true\"";
    static final String NO_DO_NOT_DISRUPT = "metadata.annotations[karpenter.sh/do-not-disrupt]=null";
    private static final Map<String, String> TEMPLATES = Map.of(
            Ref.DEPLOYMENT, "spec.template.",
            Ref.ROLLOUT, "spec.template.",
            Ref.REPLICA_SET, "spec.template.",
            Ref.REPLICATION_CONTROLLER, "spec.template.",
            Ref.STATEFUL_SET, "spec.template.",
            Ref.JOB, "spec.template.",
            Ref.CRON_JOB, "spec.jobTemplate.spec.template.");

    /** Agones keeps this annotation of its pods itself. */
    private static final Set<String> OF_AGONES = Set.of("Fleet", "GameServer");

    private final List<Pod> pods;
    private final List<Workload> workloads;
    private final Map<Ref, List<Integer>> podsByWorkload;

    /** The index is {@link #index}'s of the same cluster. */
    PodFixes(Cluster cluster, Map<Ref, List<Integer>> podsByWorkload) {
        pods = new ArrayList<>(cluster.pods());
        workloads = new ArrayList<>(cluster.workloads());
        this.podsByWorkload = podsByWorkload;
    }

    /** The places of each workload's pods among the cluster's. */
    static Map<Ref, List<Integer>> index(Cluster cluster) {
        return IntStream.range(0, cluster.pods().size())
                .boxed()
                .collect(Collectors.groupingBy(at -> cluster.pods().get(at).workloadOrSelf()));
    }

    Cluster.Builder applyTo(Cluster.Builder cluster) {
        return cluster.pods(pods).workloads(workloads);
    }

    /** Absent if no {@code --set} reaches the pods alone. */
    Optional<Saving.Fix> annotate(Blocker.Cause cause, List<NodeVerdict> nodes) {
        Ref owner = cause.object();
        boolean evictable = cause.rule() == Blocker.Rule.SAFE_TO_EVICT;
        String edit = evictable ? SAFE_TO_EVICT : NO_DO_NOT_DISRUPT;
        UnaryOperator<PodShape> change = shape -> evictable
                ? shape.toBuilder().safeToEvict(PodShape.SafeToEvict.YES).build()
                : shape.toBuilder().doNotDisrupt(null).build();
        List<Blocker> blockers = nodes.stream()
                .flatMap(node -> node.blockers().stream())
                .filter(blocker -> blocker.cause().filter(cause::equals).isPresent())
                .toList();
        Set<String> named =
                blockers.stream().flatMap(blocker -> blocker.pod().stream()).collect(Collectors.toSet());
        Set<String> nodeNames = nodes.stream().map(NodeVerdict::name).collect(Collectors.toSet());
        List<String> settings = new ArrayList<>();
        Map<PodShape, PodShape> changed = new HashMap<>();
        for (int at : podsByWorkload.getOrDefault(owner, List.of())) {
            Pod pod = pods.get(at);
            // Karpenter names one pod for all of a workload's on a node.
            boolean unnamed = !evictable
                    && pod.shape().doNotDisrupt().isPresent()
                    && pod.node().filter(nodeNames::contains).isPresent();
            if (unnamed || named.contains(pod.ref().qualifiedName())) {
                pods.set(
                        at,
                        pod.toBuilder()
                                .shape(changed.computeIfAbsent(pod.shape(), change))
                                .build());
                settings.add(pod.ref() + ":" + edit);
            }
        }
        if (!podsByWorkload.containsKey(owner) && TEMPLATES.containsKey(owner.kind())) {
            changeTemplate(owner, change);
            settings.add(owner + ":" + TEMPLATES.get(owner.kind()) + edit);
        }
        if (settings.isEmpty() || OF_AGONES.contains(owner.kind())) {
            return Optional.empty();
        }
        String subject =
                (owner.kind().equals(Ref.POD) ? "pod " : "the pods of " + owner.kind() + " ") + owner.qualifiedName();
        String description = evictable
                ? "annotate " + subject + " safe-to-evict: \"true\"" + loss(owner, blockers)
                : "take karpenter.sh/do-not-disrupt off " + subject + loss(owner, blockers);
        return Optional.of(new Saving.Fix(Saving.Kind.ANNOTATION, description, settings));
    }

    private void changeTemplate(Ref owner, UnaryOperator<PodShape> change) {
        workloads.replaceAll(workload -> {
            if (!workload.ref().equals(owner)) {
                return workload;
            }
            Map<Integer, PodShape> byOrdinal = new HashMap<>(workload.ordinalShapes());
            byOrdinal.replaceAll((ordinal, shape) -> change.apply(shape));
            return workload.withShape(change.apply(workload.shape())).withOrdinalShapes(byOrdinal);
        });
    }

    private static String loss(Ref owner, List<Blocker> blockers) {
        if (owner.kind().equals(Ref.POD)) {
            return " (nothing makes it again)";
        }
        return blockers.stream().anyMatch(blocker -> blocker.verdict() == Verdict.LOCAL_STORAGE_REQUESTED)
                ? " (their local data is lost)"
                : "";
    }
}
