package dev.bellows.simulator.optimum.packing;

import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Identical pods of one workload. Groups are compared by identity, because hashing a shape is slow. */
final class PodGroup {
    private final Ref workload;
    private final PodShape pod;
    private int count;

    private PodGroup(Ref workload, PodShape pod) {
        this.workload = workload;
        this.pod = pod;
    }

    /** The ordinary pods that are not being deleted, not expendable, and not on a node that stays. */
    static List<PodGroup> of(DesiredPods desired, int priorityCutoff, Set<String> keptNodes) {
        Map<Ref, Map<PodShape, PodGroup>> podGroups = new LinkedHashMap<>();
        for (Pod pod : desired.kept()) {
            if (pod.deleted().isEmpty()
                    && pod.node().filter(keptNodes::contains).isEmpty()) {
                add(podGroups, pod.workloadOrSelf(), pod.shape(), 1);
            }
        }
        desired.missing().forEach(missing -> add(podGroups, missing.workload(), missing.shape(), missing.count()));
        return podGroups.values().stream()
                .flatMap(own -> own.values().stream())
                .filter(podGroup ->
                        podGroup.pod.role() == PodShape.Role.ORDINARY && podGroup.pod.priority() >= priorityCutoff)
                .toList();
    }

    /** So many pods of a shape, whatever their workload. */
    static PodGroup ofShape(PodShape pod, int count) {
        PodGroup podGroup = new PodGroup(new Ref(Ref.POD, pod.namespace(), ""), pod);
        podGroup.count = count;
        return podGroup;
    }

    private static void add(Map<Ref, Map<PodShape, PodGroup>> podGroups, Ref workload, PodShape pod, int count) {
        podGroups
                .computeIfAbsent(workload, unused -> new LinkedHashMap<>())
                .computeIfAbsent(pod, unused -> new PodGroup(workload, pod))
                .count += count;
    }

    Ref workload() {
        return workload;
    }

    PodShape pod() {
        return pod;
    }

    int count() {
        return count;
    }

    /** Its required spread constraints, over hosts or over anything else. */
    List<SpreadConstraint> spread(boolean overHosts) {
        return pod.spread().stream()
                .filter(one -> one.required() && isHost(one.topologyKey()) == overHosts)
                .toList();
    }

    boolean spreadsOverHosts() {
        return !spread(true).isEmpty();
    }

    /** Whether a constraint of that group counts these pods. */
    boolean isSelectedBy(PodGroup constraintOwner, SpreadConstraint constraint) {
        return pod.namespace().equals(constraintOwner.pod.namespace())
                && constraint.selector().matches(pod.labels());
    }

    /** The keys, other than the host's, that a node must have for its rules to be met. */
    Stream<String> neededKeys() {
        return Stream.concat(
                spread(false).stream().map(SpreadConstraint::topologyKey),
                terms(pod.affinity(), false).stream().map(PodAffinityTerm::topologyKey));
    }

    /** The pod with only the rules that one node decides, less its spread, and perhaps less its affinity. */
    PodShape onHost(boolean withAffinity) {
        if (pod.spread().isEmpty()
                && pod.affinity().isEmpty()
                && pod.antiAffinity().isEmpty()) {
            return pod;
        }
        return pod.toBuilder()
                .spread(List.of())
                .affinity(withAffinity ? terms(pod.affinity(), true) : List.of())
                .antiAffinity(terms(pod.antiAffinity(), true))
                .build();
    }

    /** The pod with only the rules that reach across nodes, and taking no room. */
    PodShape acrossHosts() {
        return pod.toBuilder()
                .requests(Resources.NONE)
                .hostPorts(List.of())
                .spread(spread(false))
                .affinity(terms(pod.affinity(), false))
                .antiAffinity(terms(pod.antiAffinity(), false))
                .build();
    }

    static List<PodAffinityTerm> terms(List<PodAffinityTerm> terms, boolean overHosts) {
        return terms.stream()
                .filter(term -> isHost(term.topologyKey()) == overHosts)
                .toList();
    }

    private static boolean isHost(String key) {
        return key.equals(Labels.HOSTNAME);
    }
}
