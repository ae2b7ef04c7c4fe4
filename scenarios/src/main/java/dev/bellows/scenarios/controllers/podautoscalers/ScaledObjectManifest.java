package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy;
import dev.bellows.simulator.controllers.podautoscalers.keda.Fallback;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScalingModifiers;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Optional;

/**
 * A ScaledObject as it was written.
 *
 * @param hpa the one that KEDA makes for it, still without metrics
 */
record ScaledObjectManifest(
        Ref ref,
        Hpa hpa,
        long pollingSeconds,
        ActivationPolicy policy,
        List<TriggerManifest> triggers,
        Optional<ScalingModifiers> modifiers,
        Optional<Fallback> fallback,
        boolean restoresReplicas,
        Status status) {

    /** What a dump adds: the object's past, and the names that KEDA gave its HPA and its metrics, and those that fail. */
    record Status(
            ScaledObject.Recorded recorded, String hpaName, List<String> metricNames, List<String> failingMetrics) {}

    Ref target() {
        return hpa.target();
    }

    ScaledObjectManifest withTarget(Ref other) {
        return new ScaledObjectManifest(
                ref,
                new Hpa(hpa.ref(), other, hpa.policy()),
                pollingSeconds,
                policy,
                triggers,
                modifiers,
                fallback,
                restoresReplicas,
                status);
    }

    /** The HPAs of the input that are this object's own. */
    List<Ref> ownedHpas() {
        return List.of(hpa.ref(), new Ref(Hpa.KIND, ref.namespace(), status.hpaName()));
    }
}
