package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.controlplane.SchedulingQueue;
import dev.bellows.simulator.engine.nodeautoscaler.JointWarning;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the pending pods for which both Karpenter and a node group add a node. */
final class DoubleAnswers implements RunObserver {
    private final ControlPlane plane;
    private final SchedulingQueue queue;
    private final Consumer<Diagnostic> warnings;
    private final List<LiveNodeGroup> grown = new ArrayList<>();
    private final Map<PodBatch, String> byGroup = new HashMap<>();
    private final Set<PodBatch> byKarpenter = new HashSet<>();
    private final Set<Ref> reported = new HashSet<>();

    DoubleAnswers(NodeAutoscaler.Context context) {
        plane = context.plane();
        queue = context.queue();
        warnings = context.warnings();
        if (hasGroups()) {
            plane.observe(this);
        }
    }

    private boolean hasGroups() {
        return !plane.cluster().groups().isEmpty();
    }

    /** Karpenter has a node on its way for these pods. */
    void answered(PodsToPlace pods) {
        if (pods.isPending() && hasGroups()) {
            byKarpenter.add(pods.batch());
            check(pods.batch());
        }
    }

    @Override
    public void resized(Change change) {
        if (change.reason() == Change.Reason.SCALE_UP) {
            plane.cluster().groups().stream()
                    .filter(group -> group.name().equals(change.nodeGroup()))
                    .forEach(grown::add);
        }
    }

    /** Looks at the groups that have grown, which cannot be done in the midst of their scale-up. */
    void tick() {
        for (LiveNodeGroup group : grown) {
            Map<CompiledShape, Boolean> taken = new HashMap<>();
            for (LivePod pod : queue.pending()) {
                if (!plane.cluster().isExpendable(pod.shape())
                        && taken.computeIfAbsent(
                                pod.shape(),
                                shape -> group.template()
                                        .takes(shape, plane.cluster().state()))) {
                    byGroup.putIfAbsent(pod, group.name());
                    check(pod);
                }
            }
        }
        grown.clear();
    }

    private void check(PodBatch pod) {
        if (byGroup.containsKey(pod) && byKarpenter.contains(pod) && reported.add(pod.workload())) {
            warnings.accept(JointWarning.PODS_ANSWERED_TWICE.of("both Karpenter and the Cluster Autoscaler (node group "
                    + byGroup.get(pod) + ") added nodes for pending pods of "
                    + pod.workload().qualifiedName()
                    + "; a node selector or a taint would leave them to one of the two"));
        }
    }

    @Override
    public void podBound(LivePod pod) {
        byGroup.remove(pod);
        byKarpenter.remove(pod);
    }

    @Override
    public void podEnded(LivePod pod) {
        podBound(pod);
    }
}
