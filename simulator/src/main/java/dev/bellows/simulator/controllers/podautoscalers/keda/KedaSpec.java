package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Set;

/**
 * KEDA's objects through time.
 *
 * @param scheduledOnly the workloads whose demand holds only the windows of {@code cron} triggers, and says nothing of
 *     what their pods use
 */
public record KedaSpec(
        List<ObjectVersions<ScaledObject>> scaledObjects,
        List<ObjectVersions<ScaledJob>> scaledJobs,
        Set<Ref> scheduledOnly) {
    public static final KedaSpec NONE = new KedaSpec(List.of(), List.of(), Set.of());

    public KedaSpec {
        scaledObjects = List.copyOf(scaledObjects);
        scaledJobs = List.copyOf(scaledJobs);
        scheduledOnly = Set.copyOf(scheduledOnly);
    }
}
