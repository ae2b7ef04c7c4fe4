package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import java.util.List;

/** KEDA's objects through time. */
public record KedaSpec(List<ObjectVersions<ScaledObject>> scaledObjects, List<ObjectVersions<ScaledJob>> scaledJobs) {
    public static final KedaSpec NONE = new KedaSpec(List.of(), List.of());

    public KedaSpec {
        scaledObjects = List.copyOf(scaledObjects);
        scaledJobs = List.copyOf(scaledJobs);
    }
}
