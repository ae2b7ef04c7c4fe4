package dev.bellows.simulator.controllers.scheduler;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.IntCounts;
import dev.bellows.simulator.engine.placement.SelectorIndex;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Counts, node by node, the bound pods that the scheduler prefers to keep a pod away from. */
final class SpreadPeers implements RunObserver {
    private record Selected(String namespace, LabelSelector selector) {
        boolean matches(PodShape pod) {
            return pod.namespace().equals(namespace) && selector.matches(pod.labels());
        }
    }

    private final ControlPlane plane;
    private final Map<Ref, IntCounts> byWorkload = new HashMap<>();
    private final Map<Selected, IntCounts> bySelector = new HashMap<>();
    private final Map<CompiledShape, List<IntCounts>> selecting = new HashMap<>();
    private SelectorIndex<Selected> index = new SelectorIndex<>();

    SpreadPeers(ControlPlane plane) {
        this.plane = plane;
    }

    /** The workload's pods, by the id of their node. */
    IntCounts of(Ref workload) {
        return byWorkload.computeIfAbsent(workload, unused -> new IntCounts());
    }

    /** The pods that a {@code ScheduleAnyway} constraint of some live pod selects, by the id of their node. */
    IntCounts of(String namespace, LabelSelector selector) {
        Selected selected = new Selected(namespace, selector);
        if (!bySelector.containsKey(selected)) {
            recount();
        }
        return Objects.requireNonNull(bySelector.get(selected));
    }

    /** Counts for the selectors of all live pods at once, so that thousands of workloads share one pass over the pods. */
    private void recount() {
        bySelector.clear();
        selecting.clear();
        index = new SelectorIndex<>();
        for (LivePod pod : plane.pods()) {
            PodShape spec = pod.shape().spec();
            for (SpreadConstraint constraint : spec.spread()) {
                Selected selected = new Selected(spec.namespace(), constraint.selector());
                if (!constraint.required() && !bySelector.containsKey(selected)) {
                    bySelector.put(selected, new IntCounts());
                    index.add(selected.selector(), selected);
                }
            }
        }
        for (LivePod pod : plane.pods()) {
            if (pod.endReason() == null) {
                countSelected(pod, 1);
            }
        }
    }

    @Override
    public void podBound(LivePod pod) {
        count(pod, 1);
    }

    @Override
    public void podEnded(LivePod pod) {
        count(pod, -1);
    }

    private void count(LivePod pod, int sign) {
        add(of(pod.workload()), pod, sign);
        if (!bySelector.isEmpty()) {
            countSelected(pod, sign);
        }
    }

    private void countSelected(LivePod pod, int sign) {
        selecting.computeIfAbsent(pod.shape(), this::countsOver).forEach(counts -> add(counts, pod, sign));
    }

    private List<IntCounts> countsOver(CompiledShape shape) {
        return index.candidates(shape.spec().labels()).stream()
                .filter(selected -> selected.matches(shape.spec()))
                .map(bySelector::get)
                .toList();
    }

    private static void add(IntCounts counts, LivePod pod, int sign) {
        LiveNode node = pod.node();
        if (node != null && pod.boundAt() != Clock.NEVER) {
            counts.add(node.state().id(), sign);
        }
    }
}
