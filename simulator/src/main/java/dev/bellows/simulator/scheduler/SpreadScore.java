package dev.bellows.simulator.scheduler;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.scheduling.NodeState;
import java.util.BitSet;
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

    /** The values of one label, numbered; -1 for a node without it. */
    private static final class Values {
        final Map<String, Integer> ids = new HashMap<>();
        final IntIntHashMap byKind = new IntIntHashMap();

        int of(String key, NodeState node) {
            int known = byKind.getOrDefault(node.kind().id(), Integer.MIN_VALUE);
            if (known == Integer.MIN_VALUE) {
                String value = node.kind().spec().labels().get(key);
                known = value == null ? -1 : ids.computeIfAbsent(value, unused -> ids.size());
                byKind.put(node.kind().id(), known);
            }
            return known;
        }
    }

    private final List<NodeState> allNodes;
    private final Peers peers;
    private final Map<String, Values> values = new HashMap<>();

    SpreadScore(List<NodeState> allNodes, Peers peers) {
        this.allNodes = allNodes;
        this.peers = peers;
    }

    /** Adds each candidate's score, from 0 to 100 and times the weight, to its total. */
    void add(LivePod pod, List<NodeState> nodes, long[] totals, int weight) {
        PodShape spec = pod.shape().spec();
        double[] crowding = new double[nodes.size()];
        boolean scored = spec.spread().isEmpty() && spreadsByDefault(pod.controller());
        if (scored) {
            IntIntHashMap counts = peers.of(pod.workload());
            overHosts(nodes, counts, DEFAULT_HOST_SKEW, crowding);
            overDomains(Labels.ZONE, nodes, counts, DEFAULT_ZONE_SKEW, 0, crowding);
        }
        for (SpreadConstraint constraint : spec.spread()) {
            if (!constraint.required()) {
                scored = true;
                IntIntHashMap counts = peers.of(spec.namespace(), constraint.selector());
                if (constraint.topologyKey().equals(Labels.HOSTNAME)) {
                    overHosts(nodes, counts, constraint.maxSkew(), crowding);
                } else {
                    // A node without the pod's own key scores nothing.
                    overDomains(constraint.topologyKey(), nodes, counts, constraint.maxSkew(), Double.NaN, crowding);
                }
            }
        }
        if (scored) {
            normalize(crowding, totals, weight);
        }
    }

    private static boolean spreadsByDefault(@Nullable Ref controller) {
        return controller != null
                && switch (controller.kind()) {
                    case Ref.DEPLOYMENT, Ref.REPLICA_SET, Ref.REPLICATION_CONTROLLER, Ref.STATEFUL_SET -> true;
                    default -> false;
                };
    }

    private static void overHosts(List<NodeState> nodes, IntIntHashMap counts, int maxSkew, double[] crowding) {
        double weight = StrictMath.log(nodes.size() + 2);
        for (int i = 0; i < crowding.length; i++) {
            crowding[i] += counts.get(nodes.get(i).id()) * weight + (maxSkew - 1);
        }
    }

    private void overDomains(
            String key, List<NodeState> nodes, IntIntHashMap counts, int maxSkew, double keyless, double[] crowding) {
        Values ids = values.computeIfAbsent(key, unused -> new Values());
        BitSet present = new BitSet();
        for (NodeState node : nodes) {
            present.set(ids.of(key, node) + 1);
        }
        IntIntHashMap inDomain = new IntIntHashMap();
        for (int i = present.nextSetBit(1) < 0 ? allNodes.size() : 0; i < allNodes.size(); i++) {
            inDomain.addTo(
                    ids.of(key, allNodes.get(i)), counts.get(allNodes.get(i).id()));
        }
        double weight = StrictMath.log(present.cardinality() + 2);
        for (int i = 0; i < crowding.length; i++) {
            int domain = inDomain.isEmpty() ? -1 : ids.of(key, nodes.get(i));
            crowding[i] += domain < 0 ? keyless : inDomain.get(domain) * weight + (maxSkew - 1);
        }
    }

    private static void normalize(double[] crowding, long[] totals, int weight) {
        long least = Long.MAX_VALUE;
        long most = 0;
        for (double value : crowding) {
            if (!Double.isNaN(value)) {
                least = Math.min(least, Math.round(value));
                most = Math.max(most, Math.round(value));
            }
        }
        for (int i = 0; i < crowding.length; i++) {
            if (!Double.isNaN(crowding[i])) {
                totals[i] += weight * (most == 0 ? 100 : 100 * (most + least - Math.round(crowding[i])) / most);
            }
        }
    }
}
