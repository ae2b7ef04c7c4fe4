package dev.bellows.simulator.cluster;

import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.scheduling.ClusterState;
import dev.bellows.simulator.scheduling.NodeKind;
import dev.bellows.simulator.scheduling.NodeState;
import dev.bellows.simulator.scheduling.PodBatch;
import java.util.ArrayList;
import java.util.List;

/** Works out which DaemonSet pods a node, real or pictured, runs. */
final class Daemons {
    /** The priority of {@code system-node-critical}. */
    private static final int NODE_CRITICAL = 2_000_001_000;

    private record Daemon(PodBatch real, PodBatch pictured) {}

    private final ClusterState state;
    private final List<Daemon> daemons = new ArrayList<>();

    Daemons(ClusterState state, List<DaemonSet> sets) {
        this.state = state;
        replace(sets);
    }

    void replace(List<DaemonSet> sets) {
        daemons.clear();
        for (DaemonSet set : sets) {
            daemons.add(new Daemon(
                    PodBatch.replicas(state.shape(set.shape()), set.ref(), 1),
                    PodBatch.replicas(state.shape(set.undefaulted()), set.ref(), 1)));
        }
    }

    /** One pod of each DaemonSet that wants the node and has no pod on it. */
    List<PodBatch> missingOn(NodeState node) {
        List<PodBatch> missing = new ArrayList<>();
        for (Daemon daemon : daemons) {
            if (isMissing(daemon, node)) {
                missing.add(daemon.real());
            }
        }
        return missing;
    }

    /** The template of a group that has never had a node. */
    Template pictured(NodeKind kind) {
        state.fork();
        NodeState node = state.addTrial(kind);
        List<PodBatch> overhead = new ArrayList<>();
        for (Daemon daemon : daemons) {
            if (daemon.pictured().shape().isWelcomeOn(node)) {
                overhead.add(daemon.pictured());
            }
        }
        state.revert();
        return new Template(kind, overhead);
    }

    /**
     * The template copied from a real node: its DaemonSet and mirror pods that the autoscaler can see, and of those
     * that it lacks, the node-critical ones or, with {@code force-ds}, all.
     */
    Template copied(NodeKind kind, NodeState sample, int priorityCutoff, boolean force) {
        List<PodBatch> overhead = new ArrayList<>();
        for (PodBatch pod : sample.pods()) {
            PodShape spec = pod.shape().spec();
            if (spec.role() != PodShape.Role.ORDINARY
                    && !pod.shape().isTerminating()
                    && spec.priority() >= priorityCutoff) {
                overhead.add(PodBatch.replicas(pod.shape(), pod.workload(), 1));
            }
        }
        for (Daemon daemon : daemons) {
            PodShape spec = daemon.real().shape().spec();
            boolean lacking = isMissing(daemon, sample)
                    || (spec.priority() < priorityCutoff
                            && daemon.real().shape().isWelcomeOn(sample));
            if (lacking && (force || (spec.priority() == NODE_CRITICAL && spec.preempts()))) {
                overhead.add(daemon.pictured());
            }
        }
        return new Template(kind, overhead);
    }

    private static boolean isMissing(Daemon daemon, NodeState node) {
        if (!daemon.real().shape().isWelcomeOn(node)) {
            return false;
        }
        for (PodBatch pod : node.pods()) {
            if (pod.workload().equals(daemon.real().workload())) {
                return false;
            }
        }
        return true;
    }
}
