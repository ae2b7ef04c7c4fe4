package dev.bellows.scenarios.serve.cluster;

import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.model.DaemonSet;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/**
 * Reads single objects with the readers of a plan. Each method is empty for an object that takes no room, such as a
 * finished pod, and throws {@link InputException} for one that a plan would refuse.
 */
public final class ObservedObjectReader {
    private static final ObjectKinds KINDS = new ObjectKinds(List.of());

    /** Weak, so that the workloads of months ago are forgotten. */
    private final Map<ObservedPod.Footprint, WeakReference<ObservedPod.Footprint>> footprints = new WeakHashMap<>();

    public Optional<NodeObject> node(String json) {
        return read(json).nodes().stream().findFirst();
    }

    public Optional<DaemonSet> daemonSet(String json) {
        return read(json).daemonSets().stream().findFirst();
    }

    public Optional<ObservedPod> pod(String json) {
        return read(json).pods().stream().findFirst().map(pod -> ObservedPod.of(pod, this::share));
    }

    private synchronized ObservedPod.Footprint share(ObservedPod.Footprint footprint) {
        ObservedPod.Footprint known =
                footprints.computeIfAbsent(footprint, WeakReference::new).get();
        return known == null ? footprint : known;
    }

    private static Inventory read(String json) {
        KubernetesObjects objects = new KubernetesObjects("default", KINDS, new Warnings());
        Source.text("cluster.json", json).read(objects::add);
        return objects.finish();
    }
}
