package dev.bellows.simulator.engine.cluster;

import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.NodeKind;
import dev.bellows.simulator.engine.placement.NodeState;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out which DaemonSet pods a node or a template runs. */
final class DaemonSetPods {
    /** The priority of {@code system-node-critical}. */
    private static final int NODE_CRITICAL = 2_000_001_000;

    private record Daemon(PodBatch real, PodBatch fromManifest) {}

    private final ClusterState state;
    private final int priorityCutoff;
    private final boolean force;
    private final List<Daemon> daemons = new ArrayList<>();

    DaemonSetPods(ClusterState state, List<DaemonSet> sets, AutoscalerSettings settings) {
        this.state = state;
        priorityCutoff = settings.get(Flag.EXPENDABLE_PODS_PRIORITY_CUTOFF);
        force = settings.get(Flag.FORCE_DS);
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

    /**
     * The template of a group that has never had a node to copy.
     *
     * @param sample a node of the group, which shows the DaemonSets that the input lacks
     */
    TemplateNode fromManifest(NodeKind kind, @Nullable NodeState sample) {
        return build(kind, Daemon::fromManifest, sample);
    }

    /** The same with each pod as it really runs, as in the copy of a node that has gone. */
    TemplateNode fromFormerNode(NodeKind kind, @Nullable NodeState sample) {
        return new TemplateNode(
                kind,
                build(kind, Daemon::real, sample).overhead().stream()
                        .filter(this::isSeen)
                        .toList());
    }

    /** With the pod of every DaemonSet that wants such a node, whatever its priority. */
    TemplateNode asTheyRun(NodeKind kind) {
        return build(kind, Daemon::real, null);
    }

    private TemplateNode build(NodeKind kind, Function<Daemon, PodBatch> podOf, @Nullable NodeState sample) {
        state.fork();
        NodeState node = state.addTrial(kind);
        List<PodBatch> overhead = new ArrayList<>();
        daemons.stream()
                .map(podOf)
                .filter(pod -> pod.shape().matchesTaintsAndAffinity(node))
                .forEach(overhead::add);
        state.revert();
        for (PodBatch pod : sample == null ? List.<PodBatch>of() : daemonAndMirrorPods(sample)) {
            if (daemons.stream().noneMatch(daemon -> daemon.real().workload().equals(pod.workload()))) {
                overhead.add(pod);
            }
        }
        return new TemplateNode(kind, overhead);
    }

    private List<PodBatch> daemonAndMirrorPods(NodeState node) {
        List<PodBatch> pods = new ArrayList<>();
        for (PodBatch pod : node.pods()) {
            if (pod.shape().spec().role() != PodShape.Role.ORDINARY
                    && !pod.shape().isTerminating()
                    && isSeen(pod)) {
                pods.add(PodBatch.replicas(pod.shape(), pod.workload(), 1));
            }
        }
        return pods;
    }

    private boolean isSeen(PodBatch pod) {
        return pod.shape().spec().priority() >= priorityCutoff;
    }

    /**
     * The template copied from a real node: its DaemonSet and mirror pods that the autoscaler can see, and of those
     * that it lacks, the node-critical ones or, with {@code force-ds}, all.
     */
    TemplateNode copied(NodeKind kind, NodeState sample) {
        List<PodBatch> overhead = daemonAndMirrorPods(sample);
        for (Daemon daemon : daemons) {
            PodShape spec = daemon.real().shape().spec();
            boolean lacking = isMissing(daemon, sample)
                    || (spec.priority() < priorityCutoff
                            && daemon.real().shape().matchesTaintsAndAffinity(sample));
            if (lacking && (force || (spec.priority() == NODE_CRITICAL && spec.preempts()))) {
                overhead.add(daemon.fromManifest());
            }
        }
        return new TemplateNode(kind, overhead);
    }

    private static boolean isMissing(Daemon daemon, NodeState node) {
        if (!daemon.real().shape().matchesTaintsAndAffinity(node)) {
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
