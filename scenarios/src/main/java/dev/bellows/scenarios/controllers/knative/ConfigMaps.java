package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.Ref;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Keeps the latest of each of Knative Serving's ConfigMaps. Nothing in one is read until a Service needs it. */
final class ConfigMaps {
    static final String AUTOSCALER = "config-autoscaler";
    static final String DEFAULTS = "config-defaults";
    static final String DEPLOYMENT = "config-deployment";
    static final String FEATURES = "config-features";

    private static final String KIND = "ConfigMap";
    private static final String SERVING = "knative-serving";

    /** The keys by which each is told from a namesake, such as Tekton's defaults or Knative Eventing's features. */
    private static final Map<String, Predicate<String>> OWN_KEYS = Map.of(
            AUTOSCALER, AutoscalerConfig.KEYS::contains,
            DEFAULTS, key -> key.matches("(max-)?revision-.*|(allow-|init-)?container-.*"),
            DEPLOYMENT, key -> key.startsWith("queue") || key.startsWith("progress"),
            FEATURES,
                    key -> key.startsWith("kubernetes.")
                            || key.startsWith("multi-container")
                            || key.startsWith("queueproxy."));

    private record ConfigMap(Ref ref, Value data, ValidationErrors errors) {}

    private final Warnings warnings;
    private final Map<String, ConfigMap> latest = new TreeMap<>();

    ConfigMaps(Warnings warnings) {
        this.warnings = warnings;
    }

    static List<Ref> usual() {
        return OWN_KEYS.keySet().stream()
                .sorted()
                .map(name -> new Ref(KIND, SERVING, name))
                .toList();
    }

    static boolean takes(Document document) {
        return document.kind().equals(KIND) && document.group().isEmpty() && OWN_KEYS.containsKey(document.name());
    }

    /** Returns whether it is Knative Serving's. */
    boolean add(Document document, String namespace) {
        Ref ref = new Ref(KIND, namespace, document.name());
        Value data = document.root().get("data");
        Value metadata = document.root().get("metadata");
        if (!isOwn(ref, data, metadata.get("labels"))) {
            return false;
        }
        document.warnOfRepeatedKeys(warnings);
        ValidationErrors errors = new ValidationErrors(
                warnings,
                metadata.get("uid").isPresent()
                        || metadata.get("resourceVersion").isPresent());
        if (data.isPresent() && !data.isMapping()) {
            errors.refuse(data.expected("a mapping"));
            data = document.root().without("data").get("data");
        }
        latest.put(ref.name(), new ConfigMap(ref, data, errors));
        return true;
    }

    boolean has(String name) {
        return latest.containsKey(name);
    }

    /** Those of an empty ConfigMap, if the input has none of that name. */
    KnativeSettingsMap entries(String name, Collection<String> twoSpellings) {
        ConfigMap configMap = latest.get(name);
        return configMap == null
                ? new KnativeSettingsMap(
                        Document.blank("v1", KIND).root().get("data"),
                        "",
                        List.of(),
                        new ValidationErrors(warnings, false))
                : new KnativeSettingsMap(configMap.data(), "", twoSpellings, configMap.errors());
    }

    /** What has been refused of the entries that were read. */
    Map<Ref, InputException> faults() {
        Map<Ref, InputException> faults = new LinkedHashMap<>();
        latest.values()
                .forEach(
                        configMap -> configMap.errors().first().ifPresent(fault -> faults.put(configMap.ref(), fault)));
        return faults;
    }

    private boolean isOwn(Ref ref, Value data, Value labels) {
        ConfigMap configMap = latest.get(ref.name());
        if (ref.namespace().equals(SERVING)
                || (configMap == null
                        ? ref.name().equals(AUTOSCALER) && data.isMapping()
                        : configMap.ref().equals(ref))) {
            return true;
        }
        if (labels.isMapping()
                && labels.get("app.kubernetes.io/name").textOr("").equals(SERVING)) {
            return true;
        }
        return data.isMapping()
                && data.entries().stream().map(Value::key).anyMatch(OWN_KEYS.getOrDefault(ref.name(), key -> false));
    }
}
