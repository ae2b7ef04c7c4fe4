package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import java.util.List;
import java.util.OptionalInt;

/** What ScaledObjects and ScaledJobs have in common. */
final class KedaFields {
    static final int DEFAULT_MAX_REPLICAS = 100;

    private static final int DEFAULT_POLLING_SECONDS = 30;
    private static final List<String> FALSE = List.of("false", "False", "FALSE", "f", "F", "0");

    private KedaFields() {}

    static int count(Value value, int fallback) {
        return value.isPresent() ? value.intValue(0) : fallback;
    }

    static OptionalInt count(Value value) {
        return value.isPresent() ? OptionalInt.of(value.intValue(0)) : OptionalInt.empty();
    }

    static int pollingSeconds(Value spec) {
        return spec.get("pollingInterval").optional(value -> value.intValue(1)).orElse(DEFAULT_POLLING_SECONDS);
    }

    static Value annotation(Value root, String name) {
        return root.at("metadata", "annotations", "autoscaling.keda.sh/" + name);
    }

    /** To KEDA, an annotation is true unless Go reads it as false. */
    static boolean isSet(Value root, String annotation) {
        return !FALSE.contains(annotation(root, annotation).textOr("false"));
    }
}
