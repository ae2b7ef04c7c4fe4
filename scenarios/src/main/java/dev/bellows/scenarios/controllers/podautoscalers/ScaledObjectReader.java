package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScaledObject;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.Behavior;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads a ScaledObject, and refuses what KEDA's webhook or operator would. */
final class ScaledObjectReader {
    private static final int DEFAULT_COOLDOWN_SECONDS = 300;
    private static final List<String> KEYS = List.of(
            "scaleTargetRef",
            "pollingInterval",
            "cooldownPeriod",
            "initialCooldownPeriod",
            "idleReplicaCount",
            "minReplicaCount",
            "maxReplicaCount",
            "advanced",
            "triggers",
            "fallback");

    private ScaledObjectReader() {}

    /** Applying a manifest leaves the status of the {@code earlier} object that it replaces. */
    static ScaledObjectManifest read(
            FieldReaders fields, ObjectIdentity id, Value root, Optional<ScaledObjectManifest> earlier) {
        Value spec = fields.checkFields(fields.checkRoot(root).get("spec").required(), KEYS);
        Ref target = target(fields, id, spec.get("scaleTargetRef"));
        Value advanced = fields.checkFields(
                spec.get("advanced"),
                List.of("horizontalPodAutoscalerConfig", "restoreToOriginalReplicaCount", "scalingModifiers"));
        Value modifiers = advanced.get("scalingModifiers");
        List<TriggerManifest> triggers =
                TriggerReader.read(fields, spec.get("triggers"), id.namespace(), ModifiersReader.isUsed(modifiers));
        ActivationPolicy policy = policy(root, triggers);

        int max = spec.get("maxReplicaCount")
                .optional(value -> value.intValue(1))
                .orElse(KedaFields.DEFAULT_MAX_REPLICAS);
        if (policy.minReplicas() > max) {
            throw spec.get("minReplicaCount").expected("at most maxReplicaCount, which is " + max);
        }
        Value config = fields.checkFields(advanced.get("horizontalPodAutoscalerConfig"), List.of("name", "behavior"));
        String usualName = "keda-hpa-" + id.name();
        Hpa hpa = new Hpa(
                new Ref(Hpa.KIND, id.namespace(), nameOr(config.get("name"), usualName)),
                target,
                new HorizontalPolicy(
                        Math.max(1, policy.minReplicas()),
                        max,
                        List.of(),
                        behavior(fields, config.get("behavior"), policy.pause())));
        return new ScaledObjectManifest(
                id.ref(ScaledObject.KIND),
                hpa,
                KedaFields.pollingSeconds(spec),
                policy,
                triggers,
                ModifiersReader.modifiers(fields, modifiers, triggers),
                spec.get("fallback").optional(fallback -> ModifiersReader.fallback(fields, fallback)),
                advanced.get("restoreToOriginalReplicaCount").booleanOr(false),
                earlier.filter(unused -> !root.get("status").isPresent())
                        .map(ScaledObjectManifest::status)
                        .orElseGet(() -> status(root, usualName)));
    }

    private static String nameOr(Value name, String fallback) {
        return name.textOr("").isEmpty() ? fallback : name.text();
    }

    private static Ref target(FieldReaders fields, ObjectIdentity id, Value reference) {
        fields.checkFields(reference.required(), List.of("apiVersion", "kind", "name", "envSourceContainerName"));
        return reference.get("kind").textOr("").isEmpty()
                ? new Ref(Ref.DEPLOYMENT, id.namespace(), TargetReader.pathSegment(reference.get("name")))
                : TargetReader.read(reference, id);
    }

    private static ActivationPolicy policy(Value root, List<TriggerManifest> triggers) {
        Value spec = root.get("spec");
        int min = KedaFields.count(spec.get("minReplicaCount"), 0);
        OptionalInt idle = KedaFields.count(spec.get("idleReplicaCount"));
        // KEDA compares with its HPA's minimum, so a minReplicaCount that is stated as 0 counts as 1.
        if (idle.isPresent() && idle.getAsInt() >= (spec.get("minReplicaCount").isPresent() ? Math.max(1, min) : 0)) {
            throw spec.get("idleReplicaCount").expected("less than minReplicaCount, which is " + min);
        }
        Value pausedAt = KedaFields.annotation(root, "paused-replicas");
        return new ActivationPolicy(
                min,
                idle,
                KedaFields.count(spec.get("cooldownPeriod"), DEFAULT_COOLDOWN_SECONDS),
                KedaFields.count(spec.get("initialCooldownPeriod"), 0),
                KedaFields.isSet(root, "force-activation")
                        || triggers.stream().allMatch(TriggerManifest.Usage.class::isInstance),
                new ActivationPolicy.Pause(
                        pausedAt.isPresent() || KedaFields.isSet(root, "paused"),
                        pausedAt.isPresent() ? OptionalInt.of(TriggerReader.whole(pausedAt, 0)) : OptionalInt.empty(),
                        KedaFields.isSet(root, "paused-scale-in"),
                        KedaFields.isSet(root, "paused-scale-out")));
    }

    /** KEDA pauses one direction by disabling it in the HPA. */
    private static Optional<Behavior> behavior(FieldReaders fields, Value stated, ActivationPolicy.Pause pause) {
        if (!pause.scaleIn() && !pause.scaleOut()) {
            return BehaviorReader.read(fields, stated);
        }
        return BehaviorReader.read(
                        fields,
                        stated.isPresent()
                                ? stated
                                : Values.mapping(stated.document().root(), Map.of()))
                .map(behavior -> new Behavior(
                        pause.scaleOut() ? disabled(behavior.scaleUp()) : behavior.scaleUp(),
                        pause.scaleIn() ? disabled(behavior.scaleDown()) : behavior.scaleDown()));
    }

    private static Behavior.Rules disabled(Behavior.Rules rules) {
        return new Behavior.Rules(rules.windowSeconds(), Behavior.Select.DISABLED, rules.policies(), rules.tolerance());
    }

    private static ScaledObjectManifest.Status status(Value root, String usualHpaName) {
        Value status = root.get("status");
        return new ScaledObjectManifest.Status(
                new ScaledObject.Recorded(
                        root.at("metadata", "creationTimestamp").optional(Value::instant),
                        status.get("lastActiveTime").optional(Value::instant),
                        KedaFields.count(status.get("originalReplicaCount"))),
                nameOr(status.get("hpaName"), usualHpaName),
                status.get("externalMetricNames").textList(),
                status.get("health").entries().stream()
                        .filter(metric -> metric.get("status").textOr("").equals("Failing"))
                        .map(Value::key)
                        .toList());
    }
}
