package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.metering.CeilingMeter;
import dev.bellows.simulator.engine.placement.PodBatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** For how long each NodePool's {@code limits} kept pods waiting that no other pool helped. */
final class FullNodePools implements RunObserver {
    private record Limit(String pool, String resource) {}

    private record Held(CeilingMeter meter, Set<PodBatch> pods) {}

    private final ControlPlane plane;
    private final Map<Limit, Held> byLimit = new LinkedHashMap<>();

    FullNodePools(ControlPlane plane) {
        this.plane = plane;
    }

    /** Takes the pods that a pass could not place. Those of negative priority are fillers, and may wait. */
    void passed(List<PassResult.Unplaced> unplaced) {
        byLimit.values().forEach(held -> held.pods().clear());
        for (PassResult.Unplaced one : unplaced) {
            PodBatch pod = one.pods().batch();
            if (one.pods().isPending() && pod.shape().spec().priority() >= 0) {
                one.reasons().forEach((pool, reasons) -> reasons.forEach(reason -> hold(pod, pool, reason)));
            }
        }
        measure();
    }

    private void hold(PodBatch pod, String pool, Misfit reason) {
        if (reason instanceof Misfit.OverPoolLimit over) {
            byLimit.computeIfAbsent(
                            new Limit(pool, over.resource()), unused -> new Held(new CeilingMeter(), new HashSet<>()))
                    .pods()
                    .add(pod);
        }
    }

    @Override
    public void podBound(LivePod pod) {
        release(pod);
    }

    @Override
    public void podEnded(LivePod pod) {
        release(pod);
    }

    private void release(LivePod pod) {
        byLimit.values().forEach(held -> held.pods().remove(pod));
        measure();
    }

    private void measure() {
        byLimit.values()
                .forEach(held -> held.meter().set(plane.now(), !held.pods().isEmpty()));
    }

    List<Diagnostic> warnings(long end) {
        List<Diagnostic> warnings = new ArrayList<>();
        byLimit.forEach((limit, held) -> held.meter()
                .notableSpan(end)
                .ifPresent(span -> warnings.add(NodePoolRunWarning.NODEPOOL_HELD_AT_LIMIT.at(
                        Place.ofObject("NodePool " + limit.pool()),
                        "pods waited for it at its limits." + limit.resource() + " " + span))));
        return warnings;
    }
}
