package dev.bellows.simulator.scheduler;

import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.clock.Observer;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.scheduling.Counts;
import dev.bellows.simulator.scheduling.Shape;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts, node by node, the bound pods that the scheduler prefers to keep a pod away from. */
final class Peers implements Observer {
    private record Selected(String namespace, LabelSelector selector) {
        boolean matches(PodShape pod) {
            return pod.namespace().equals(namespace) && selector.matches(pod.labels());
        }
    }

    private final ControlPlane plane;
    private final Map<Ref, Counts> byWorkload = new HashMap<>();
    private final Map<Selected, Counts> bySelector = new LinkedHashMap<>();
    private final Map<Shape, List<Counts>> selecting = new HashMap<>();

    Peers(ControlPlane plane) {
        this.plane = plane;
    }

    /** The workload's pods, by the id of their node. */
    Counts of(Ref workload) {
        return byWorkload.computeIfAbsent(workload, unused -> new Counts());
    }

    /** The selected pods, by the id of their node. */
    Counts of(String namespace, LabelSelector selector) {
        return bySelector.computeIfAbsent(new Selected(namespace, selector), selected -> {
            selecting.clear();
            Counts counts = new Counts();
            for (LivePod pod : plane.pods()) {
                if (pod.fate() == null && selected.matches(pod.shape().spec())) {
                    add(counts, pod, 1);
                }
            }
            return counts;
        });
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
            selecting.computeIfAbsent(pod.shape(), this::countsOver).forEach(counts -> add(counts, pod, sign));
        }
    }

    private List<Counts> countsOver(Shape shape) {
        return bySelector.entrySet().stream()
                .filter(entry -> entry.getKey().matches(shape.spec()))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static void add(Counts counts, LivePod pod, int sign) {
        Member node = pod.node();
        if (node != null && pod.boundAt() != Clock.NEVER) {
            counts.add(node.state().id(), sign);
        }
    }
}
