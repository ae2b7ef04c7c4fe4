package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy;
import dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy.TriggerState;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.keda.Trigger;
import dev.bellows.simulator.controllers.podautoscalers.keda.TriggerReadings;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoad;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.PeriodicController;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;

/** Polls the triggers of one ScaledObject, wakes its target, and puts it to rest. */
final class ScaledObjectController {
    private final ObjectVersions<ScaledObject> versions;
    private final ScaleTarget target;
    private final Optional<WorkloadLoad> load;
    private final long createdAt;
    private final Map<String, OptionalDouble> polled = new HashMap<>();
    private OptionalLong lastActiveAt;
    private OptionalInt originalReplicas;

    private ScaledObjectController(
            ObjectVersions<ScaledObject> versions, ScaleTarget target, Optional<WorkloadLoad> load) {
        this.versions = versions;
        this.target = target;
        this.load = load;
        ScaledObject.Recorded recorded = versions.first().recorded();
        Function<Instant, Long> secondOf =
                moment -> Math.min(versions.from(), target.plane.clock().secondOf(moment));
        createdAt = recorded.created().map(secondOf).orElse(versions.from());
        lastActiveAt = recorded.lastActive().map(secondOf).map(OptionalLong::of).orElse(OptionalLong.empty());
        originalReplicas = recorded.originalReplicas();
    }

    static ScaledObjectController start(
            ObjectVersions<ScaledObject> versions, ScaleTarget target, Optional<WorkloadLoad> load) {
        target.attach(versions.first().ref());
        ScaledObjectController controller = new ScaledObjectController(versions, target, load);
        TriggerPolling.start(target.plane, versions, ScaledObject::pollingSeconds, controller::poll);
        if (versions.until() != Long.MAX_VALUE && versions.at(versions.until()).restoresReplicas()) {
            PeriodicController.start(target.plane, versions.until(), 1, versions.until() + 1, controller::restore);
        }
        return controller;
    }

    private void poll(ScaledObject object) {
        if (target.controller().isEmpty()) {
            return;
        }
        long now = target.plane.now();
        int current = target.replicas();
        if (originalReplicas.isEmpty()) {
            originalReplicas = OptionalInt.of(current);
        }
        ActivationPolicy policy = object.policy();
        TriggerReadings readings = read(object, this::pollValue);
        TriggerState state = readings.state();
        if (!policy.pause().all() && (policy.alwaysActive() || state == TriggerState.ACTIVE)) {
            lastActiveAt = OptionalLong.of(now);
        }
        int wanted = policy.replicas(current, state, policy.hasCooledDown(now, createdAt, lastActiveAt));
        if (wanted != current) {
            target.scale(wanted, reason(object, readings, wanted > current));
        }
    }

    /** Puts in what KEDA's metrics server tells the object's HPA. */
    Observation serve(Observation seen) {
        long now = seen.atSeconds();
        if (now < versions.from() || now >= versions.until() || versions.at(now).passesMetricsOn()) {
            return seen;
        }
        Map<String, Long> external = new HashMap<>();
        read(
                        versions.at(now),
                        trigger -> trigger.cached()
                                ? polled.getOrDefault(trigger.metric(), valueOf(trigger))
                                : valueOf(trigger))
                .served()
                .forEach((metric, value) -> external.put(metric, Math.round(value * 1000)));
        return new Observation(
                now, seen.replicas(), seen.statusReplicas(), seen.pods(), external, seen.objects(), seen.oomKills());
    }

    private TriggerReadings read(ScaledObject object, Function<Trigger, OptionalDouble> source) {
        return TriggerReadings.of(
                object, source, target.replicas(), () -> (int) target.controller().orElseThrow().pods().stream()
                        .filter(LivePod::isReady)
                        .count());
    }

    private OptionalDouble pollValue(Trigger trigger) {
        OptionalDouble value = valueOf(trigger);
        if (trigger.cached()) {
            polled.put(trigger.metric(), value);
        }
        return value;
    }

    private OptionalDouble valueOf(Trigger trigger) {
        return load.isPresent() && !trigger.failing() ? load.get().metric(trigger.metric()) : OptionalDouble.empty();
    }

    private String reason(ScaledObject object, TriggerReadings readings, boolean up) {
        if (object.policy().pause().all()) {
            return "KEDA is paused at that many replicas";
        }
        if (!up) {
            return lastActiveAt.isEmpty()
                    ? "no trigger of KEDA's has been active yet"
                    : "no trigger of KEDA's has been active for "
                            + Durations.format(Duration.ofSeconds(target.plane.now() - lastActiveAt.getAsLong()));
        }
        if (readings.activeMetric().isPresent()) {
            String metric = readings.activeMetric().get();
            return "KEDA activates it, as "
                    + TriggerPolling.describe(
                            metric, Objects.requireNonNull(readings.served().get(metric)));
        }
        return object.policy().alwaysActive() ? "KEDA keeps it active" : "KEDA keeps its minReplicaCount";
    }

    private void restore() {
        int original = originalReplicas.orElse(target.replicas());
        if (target.controller().isPresent() && original != target.replicas()) {
            target.scale(original, "its ScaledObject is deleted, and KEDA restores the original replicas");
        }
    }
}
