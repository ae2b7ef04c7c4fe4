package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdateMode;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdatePolicy;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdatePolicy.EvictionRequirement;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Reads a VerticalPodAutoscaler of {@code autoscaling.k8s.io/v1} or {@code v1beta2}, whose fields are among v1's. */
final class VpaReader {
    private static final String HIGHER = "TargetHigherThanRequests";
    private static final List<String> MODES =
            List.of(VpaFields.OFF, "Initial", "Recreate", "InPlaceOrRecreate", "InPlace", "Auto");

    private VpaReader() {}

    static Vpa read(FieldReaders fields, ObjectIdentity id, Value root) {
        fields.checkRoot(root);
        Value spec = VpaFields.checkFields(
                fields,
                root.get("spec").required(),
                List.of("targetRef", "updatePolicy", "resourcePolicy", "recommenders"),
                List.of("startupBoost"));
        checkRecommenders(fields, spec.get("recommenders"));
        return new Vpa(
                id.ref(Vpa.KIND),
                TargetReader.read(spec.get("targetRef"), id),
                ResourcePolicyReader.read(fields, spec.get("resourcePolicy"), id.stored()),
                updatePolicy(fields, spec.get("updatePolicy")),
                root.at("status", "recommendation", "containerRecommendations").items().stream()
                        .map(VpaReader::recorded)
                        .toList());
    }

    private static void checkRecommenders(FieldReaders fields, Value list) {
        if (list.items().size() > 1) {
            throw list.error("a VerticalPodAutoscaler takes one recommender at most; keep one");
        }
        for (Value item : list.items()) {
            Value name = fields.checkFields(item, List.of("name")).get("name");
            if (!name.text().equals("default")) {
                VpaFields.warn(
                        fields,
                        PodAutoscalerWarning.POD_AUTOSCALER_FEATURE_NOT_MODELLED,
                        name,
                        "the recommender " + name.text() + " is not modelled, so the default one stands in for it;"
                                + " its flags can be set under spec.podAutoscalers.vpa of a Scenario");
            }
        }
    }

    private static UpdatePolicy updatePolicy(FieldReaders fields, Value policy) {
        if (!policy.isPresent()) {
            return UpdatePolicy.of(UpdateMode.RECREATE);
        }
        VpaFields.checkFields(
                fields,
                policy,
                List.of("updateMode", "minReplicas", "evictionRequirements"),
                List.of("evictAfterOOMSeconds"));
        Value minReplicas = policy.get("minReplicas");
        return new UpdatePolicy(
                mode(fields, policy.get("updateMode")),
                minReplicas.isPresent() ? OptionalInt.of(minReplicas.intValue(1)) : OptionalInt.empty(),
                policy.get("evictionRequirements").items().stream()
                        .map(item -> requirement(fields, item))
                        .toList());
    }

    private static UpdateMode mode(FieldReaders fields, Value mode) {
        if (!mode.isPresent()) {
            VpaFields.warn(
                    fields,
                    PodAutoscalerWarning.POD_AUTOSCALER_READ_LENIENTLY,
                    mode,
                    "the admission webhook refuses an updatePolicy without updateMode; Recreate is assumed");
            return UpdateMode.RECREATE;
        }
        return switch (VpaFields.mode(fields, mode, MODES)) {
            case VpaFields.OFF -> UpdateMode.OFF;
            case "Initial" -> UpdateMode.INITIAL;
            case "InPlaceOrRecreate" -> UpdateMode.IN_PLACE_OR_RECREATE;
            case "InPlace" -> {
                VpaFields.warn(
                        fields,
                        PodAutoscalerWarning.POD_AUTOSCALER_FEATURE_NOT_MODELLED,
                        mode,
                        "InPlace is an alpha mode and is not modelled; it is run as InPlaceOrRecreate, which evicts"
                                + " a pod that cannot be resized");
                yield UpdateMode.IN_PLACE_OR_RECREATE;
            }
            default -> UpdateMode.RECREATE;
        };
    }

    private static EvictionRequirement requirement(FieldReaders fields, Value item) {
        fields.checkFields(item, List.of("resources", "changeRequirement"));
        return new EvictionRequirement(
                VpaFields.resources(fields, item.get("resources").required(), true),
                item.get("changeRequirement")
                        .oneOf(List.of(HIGHER, "TargetLowerThanRequests"))
                        .equals(HIGHER));
    }

    private static Sizing recorded(Value item) {
        Resources target = amounts(item.get("target").required());
        return new Sizing(
                item.get("containerName").textOr(""),
                amounts(item.get("lowerBound")),
                target,
                amounts(item.get("upperBound")),
                item.get("uncappedTarget").optional(VpaReader::amounts).orElse(target));
    }

    /** Without the warnings that a person's typing gets: a young recommender does write a bound of 100G cores. */
    static Resources amounts(Value list) {
        Map<String, Long> amounts = new TreeMap<>();
        for (String resource : VpaFields.SIZED) {
            list.get(resource)
                    .optional(amount -> amount.parseNumber(text -> Quantities.parse(resource, text)))
                    .ifPresent(amount -> amounts.put(resource, amount));
        }
        return Resources.of(amounts);
    }
}
