package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.simulator.controllers.podautoscalers.keda.Fallback;
import dev.bellows.simulator.controllers.podautoscalers.keda.Formula;
import dev.bellows.simulator.controllers.podautoscalers.keda.ScalingModifiers;
import dev.bellows.simulator.controllers.podautoscalers.keda.Trigger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads what a ScaledObject puts in the place of its triggers' values: {@code scalingModifiers} and {@code fallback}. */
final class ModifiersReader {
    private static final List<String> KEYS = List.of("formula", "target", "activationTarget", "metricType");
    private static final List<String> BEHAVIORS = List.of(
            "static", "currentReplicas", "currentReplicasIfHigher", "currentReplicasIfLower", "scalingModifiers");

    private ModifiersReader() {}

    /** A stored object has the empty mapping. */
    static boolean isUsed(Value modifiers) {
        return KEYS.stream().anyMatch(key -> !modifiers.get(key).textOr("").isEmpty());
    }

    static Optional<ScalingModifiers> modifiers(FieldReaders fields, Value modifiers, List<TriggerManifest> triggers) {
        if (!isUsed(fields.checkFields(modifiers, KEYS))) {
            return Optional.empty();
        }
        Value activation = modifiers.get("activationTarget");
        return Optional.of(new ScalingModifiers(
                formula(fields, modifiers.get("formula"), triggers),
                Trigger.plain(
                        "",
                        ScalingModifiers.METRIC,
                        TriggerReader.isAverage(modifiers),
                        TriggerReader.target(modifiers.get("target")),
                        activation.textOr("").isEmpty() ? 0 : TriggerReader.number(activation))));
    }

    private static Optional<Formula> formula(FieldReaders fields, Value formula, List<TriggerManifest> triggers) {
        String text = KnownFields.requiredText(formula);
        FormulaParser.Parsed parsed;
        try {
            parsed = FormulaParser.parse(text);
        } catch (IllegalArgumentException part) {
            fields.simulationWarnings()
                    .add(
                            PodAutoscalerWarning.POD_AUTOSCALER_FEATURE_NOT_MODELLED,
                            formula.location(),
                            "cannot be evaluated because of " + part.getMessage()
                                    + ", so its metric counts as failing");
            return Optional.empty();
        }
        List<String> known = triggers.stream()
                .map(TriggerManifest::name)
                .filter(name -> !name.isEmpty())
                .toList();
        for (String name : parsed.names()) {
            if (!known.contains(name)) {
                throw formula.error(
                        "no trigger, other than of cpu or memory, is named " + name + Suggestions.hint(name, known));
            }
        }
        return Optional.of(parsed.formula());
    }

    static Fallback fallback(FieldReaders fields, Value fallback) {
        fields.checkFields(fallback, List.of("failureThreshold", "replicas", "behavior"));
        fallback.get("failureThreshold").intValue(0);
        String behavior = KnownFields.choice(fallback.get("behavior"), BEHAVIORS, BEHAVIORS.get(0));
        return new Fallback(
                fallback.get("replicas").intValue(0),
                Fallback.Mode.valueOf(behavior.replaceAll("([A-Z])", "_$1").toUpperCase(Locale.ROOT)));
    }
}
