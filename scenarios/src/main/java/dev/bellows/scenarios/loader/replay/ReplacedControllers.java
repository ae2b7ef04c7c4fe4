package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpec;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** The controllers that a history stands in for, and what is left of a change that the user made to one. */
final class ReplacedControllers {
    private final ControllerSpecs specs;
    private final ObjectEdits edits;
    private final Map<Ref, ControllerSpec.ReplicaScaler> byTarget = new LinkedHashMap<>();

    ReplacedControllers(ControllerSpecs specs, ObjectEdits edits) {
        this.specs = specs;
        this.edits = edits;
        specs.all().forEach(spec -> spec.replicaScalers().forEach(scaler -> byTarget.put(scaler.target(), scaler)));
    }

    /** Whether an autoscaler, and not its manifest, decides the workload's replicas. */
    boolean scales(Ref workload) {
        return byTarget.containsKey(workload);
    }

    /** Holds a recorded count to the bounds of an autoscaler that the user has changed. None stays none. */
    IntUnaryOperator changedBounds(Ref workload) {
        ControllerSpec.ReplicaScaler scaler = byTarget.get(workload);
        return scaler == null || !edits.changesScaling(scaler.ref())
                ? count -> count
                : count -> count == 0 ? 0 : Math.max(scaler.minReplicas(), Math.min(scaler.maxReplicas(), count));
    }

    /** The changed autoscalers of these workloads. */
    List<Ref> changedAmong(Set<Ref> workloads) {
        return byTarget.values().stream()
                .filter(scaler -> workloads.contains(scaler.target()))
                .map(ControllerSpec.ReplicaScaler::ref)
                .filter(edits::changesScaling)
                .toList();
    }

    ControllerSpecs without(Set<Ref> replaced) {
        return new ControllerSpecs(specs.all().stream()
                .map(spec -> spec.withoutWorkloads(replaced))
                .toList());
    }
}
