package dev.bellows.simulator.controllers.scheduler;

import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.placement.IntCounts;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's preference for nodes with few of a pod's peers: by the pod's {@code ScheduleAnyway} constraints or, if
 * it has no constraints at all, by the cluster's defaults over hosts and zones.
 */
final class SpreadScore {
    private static final int DEFAULT_HOST_SKEW = 3;
    private static final int DEFAULT_ZONE_SKEW = 5;

    private final List<NodeState> allNodes;
    private final SpreadPeers peers;
    private final Map<String, LabelDomains> values = new HashMap<>();
    private double[] weights = {};

    SpreadScore(List<NodeState> allNodes, SpreadPeers peers) {
        this.allNodes = allNodes;
        this.peers = peers;
    }

    /** Adds each candidate's score, from 0 to 100 and times the weight, to its total. */
    void add(LivePod pod, List<NodeState> nodes, long[] totals, int weight) {
        PodShape spec = pod.shape().spec();
        double[] rawScores = new double[nodes.size()];
        boolean scored = spec.spread().isEmpty() && spreadsByDefault(pod.controller());
        if (scored) {
            IntCounts counts = peers.of(pod.workload());
            overHosts(nodes, counts, DEFAULT_HOST_SKEW, rawScores);
            overDomains(Labels.ZONE, nodes, counts, DEFAULT_ZONE_SKEW, 0, rawScores);
        }
        for (SpreadConstraint constraint : spec.spread()) {
            if (!constraint.required()) {
                scored = true;
                IntCounts counts = peers.of(spec.namespace(), constraint.selector());
                if (constraint.topologyKey().equals(Labels.HOSTNAME)) {
                    overHosts(nodes, counts, constraint.maxSkew(), rawScores);
                } else {
                    // A node without the pod's own key scores nothing.
                    overDomains(constraint.topologyKey(), nodes, counts, constraint.maxSkew(), Double.NaN, rawScores);
                }
            }
        }
        if (scored) {
            normalize(rawScores, totals, weight);
        }
    }

    private static boolean spreadsByDefault(@Nullable Ref controller) {
        return controller != null
                && switch (controller.kind()) {
                    case Ref.DEPLOYMENT, Ref.ROLLOUT, Ref.REPLICA_SET, Ref.REPLICATION_CONTROLLER, Ref.STATEFUL_SET ->
                        true;
                    default -> false;
                };
    }

    /** What a peer counts for among so many domains. */
    private double weight(int domains) {
        if (domains >= weights.length) {
            weights = new double[2 * domains + 1];
            Arrays.setAll(weights, count -> StrictMath.log(count + 2));
        }
        return weights[domains];
    }

    private void overHosts(List<NodeState> nodes, IntCounts counts, int maxSkew, double[] rawScores) {
        double weight = weight(nodes.size());
        for (int i = 0; i < rawScores.length; i++) {
            rawScores[i] += counts.get(nodes.get(i).id()) * weight + (maxSkew - 1);
        }
    }

    private void overDomains(
            String key, List<NodeState> nodes, IntCounts counts, int maxSkew, double keyless, double[] rawScores) {
        LabelDomains ids = values.computeIfAbsent(key, LabelDomains::new);
        int[] domainOf = new int[rawScores.length];
        for (int i = 0; i < domainOf.length; i++) {
            domainOf[i] = ids.of(nodes.get(i));
        }
        // Having no value is one more domain, in the first place.
        boolean[] present = new boolean[ids.valueCount() + 1];
        int domains = 0;
        for (int domain : domainOf) {
            domains += present[domain + 1] ? 0 : 1;
            present[domain + 1] = true;
        }
        IntCounts inDomain = new IntCounts();
        for (int i = domains == 1 && present[0] ? allNodes.size() : 0; i < allNodes.size(); i++) {
            int count = counts.get(allNodes.get(i).id());
            if (count != 0) {
                inDomain.add(ids.of(allNodes.get(i)) + 1, count);
            }
        }
        double weight = weight(domains);
        for (int i = 0; i < rawScores.length; i++) {
            rawScores[i] += domainOf[i] < 0 ? keyless : inDomain.get(domainOf[i] + 1) * weight + (maxSkew - 1);
        }
    }

    private static void normalize(double[] rawScores, long[] totals, int weight) {
        long[] rounded = new long[rawScores.length];
        long min = Long.MAX_VALUE;
        long max = 0;
        for (int i = 0; i < rawScores.length; i++) {
            if (!Double.isNaN(rawScores[i])) {
                rounded[i] = Math.round(rawScores[i]);
                min = Math.min(min, rounded[i]);
                max = Math.max(max, rounded[i]);
            }
        }
        for (int i = 0; i < rawScores.length; i++) {
            if (!Double.isNaN(rawScores[i])) {
                totals[i] += weight * (rounded[i] == min ? 100 : 100 * (max + min - rounded[i]) / max);
            }
        }
    }
}
