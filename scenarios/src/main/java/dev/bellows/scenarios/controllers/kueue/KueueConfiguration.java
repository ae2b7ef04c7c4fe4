package dev.bellows.scenarios.controllers.kueue;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.controllers.kueue.KueueSpec;
import dev.bellows.simulator.model.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What is read of Kueue's {@code Configuration}, bare or in its ConfigMap.
 *
 * @param podsReadySeconds 0 for ever
 */
record KueueConfiguration(List<String> excludedPrefixes, long podsReadySeconds) {
    static final KueueConfiguration DEFAULT = new KueueConfiguration(List.of(), KueueSpec.PODS_READY_SECONDS);
    static final Ref CONFIG_MAP = new Ref("ConfigMap", "kueue-system", "kueue-manager-config");

    private static final String GROUP = "config." + KueueObjects.GROUP;
    private static final String KEY = "controller_manager_config.yaml";

    /** Helm and Kustomize give the ConfigMap other names, and other operators use the same key. */
    static boolean isIn(Document document) {
        if (!document.kind().equals(CONFIG_MAP.kind())) {
            return document.kind().equals("Configuration") && document.group().equals(GROUP);
        }
        return document.group().isEmpty()
                && document.root()
                        .peek("data", KEY)
                        .filter(text -> text.textOr("").contains(GROUP + "/"))
                        .isPresent();
    }

    static KueueConfiguration read(Document document, KueueFields fields) {
        if (!document.kind().equals(CONFIG_MAP.kind())) {
            return read(document.root(), fields, Value::location);
        }
        Value text = document.root().at("data", KEY);
        try {
            return read(Source.text(KEY, text.text()).value(), fields, unused -> text.location());
        } catch (InputException fault) {
            throw text.error(fault.location().prefix(fault.problem()));
        }
    }

    private static KueueConfiguration read(Value root, KueueFields fields, Function<Value, Location> place) {
        Value resources = fields.known(
                root.get("resources"),
                "excludeResourcePrefixes",
                "transformations",
                "deviceClassMappings",
                "quotaCheckStrategy");
        Value podsReady = root.get("waitForPodsReady");
        // Where v1beta2 has a section or leaves it out, v1beta1 has a switch in it.
        boolean switched = root.get("apiVersion").textOr("").endsWith(QueueReader.BETA_1);
        Predicate<Value> enabled =
                section -> section.isPresent() && section.get("enable").booleanOr(!switched);
        Map<Value, UnmodelledFeature> used = new LinkedHashMap<>();
        if (enabled.test(root.get("fairSharing"))) {
            used.put(root.get("fairSharing"), UnmodelledFeature.FAIR_SHARING);
        }
        if (enabled.test(podsReady) && podsReady.get("blockAdmission").booleanOr(switched)) {
            used.put(podsReady, UnmodelledFeature.BLOCK_ADMISSION);
        }
        if (root.get("manageJobsWithoutQueueName").booleanOr(false)) {
            used.put(root.get("manageJobsWithoutQueueName"), UnmodelledFeature.JOBS_WITHOUT_QUEUE);
        }
        for (Value list : List.of(resources.get("transformations"), resources.get("deviceClassMappings"))) {
            if (!list.items().isEmpty()) {
                used.put(list, UnmodelledFeature.RESOURCE_MAPPINGS);
            }
        }
        if (resources.get("quotaCheckStrategy").textOr("").equals("IgnoreUndeclared")) {
            used.put(resources.get("quotaCheckStrategy"), UnmodelledFeature.IGNORE_UNDECLARED);
        }
        used.forEach((field, feature) -> feature.warn(fields.readers().warnings(), place.apply(field)));
        return new KueueConfiguration(
                resources.get("excludeResourcePrefixes").textList(),
                podsReady.isPresent() && !enabled.test(podsReady)
                        ? 0
                        : KueueReader.seconds(podsReady.get("timeout"), KueueSpec.PODS_READY_SECONDS));
    }
}
