package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoads;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.placement.CompiledShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps each HPA's {@link PodSelection} up to date. A shape's labels are matched once, however many pods have it. */
final class PodSelections implements RunObserver {
    private final Map<String, List<PodSelection>> byNamespace = new HashMap<>();
    private final IdentityHashMap<ObjectVersions<Hpa>, PodSelection> byHpa = new IdentityHashMap<>();
    private final IdentityHashMap<CompiledShape, List<PodSelection>> byShape = new IdentityHashMap<>();

    /** The cluster must have no pods yet. */
    PodSelections(ControlPlane plane, List<ObjectVersions<Hpa>> autoscalers, WorkloadLoads loads) {
        for (ObjectVersions<Hpa> hpa : autoscalers) {
            PodSelection selection = new PodSelection(hpa, loads);
            byHpa.put(hpa, selection);
            byNamespace
                    .computeIfAbsent(hpa.first().target().namespace(), unused -> new ArrayList<>())
                    .add(selection);
        }
        if (!autoscalers.isEmpty()) {
            plane.observe(this);
        }
    }

    PodSelection of(ObjectVersions<Hpa> hpa) {
        return Objects.requireNonNull(byHpa.get(hpa));
    }

    @Override
    public void podCreated(LivePod pod) {
        List<PodSelection> matching = matching(pod);
        for (PodSelection selection : matching) {
            selection.add(pod, matching);
        }
    }

    @Override
    public void podEnded(LivePod pod) {
        List<PodSelection> matching = matching(pod);
        for (PodSelection selection : matching) {
            selection.remove(pod, matching);
        }
    }

    private List<PodSelection> matching(LivePod pod) {
        return byShape.computeIfAbsent(
                pod.shape(),
                shape -> byNamespace.getOrDefault(shape.spec().namespace(), List.of()).stream()
                        .filter(selection -> selection.matches(shape.spec()))
                        .toList());
    }
}
