package dev.bellows.scenarios.document;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Holds the path of a {@code --set} to the fields that Kubernetes has. Readers pass over fields that they do not know,
 * so a misspelt one would otherwise change nothing and say nothing.
 */
final class ModelFields {
    private static final Map<String, String> PACKAGE_BY_GROUP = Map.of(
            "", "",
            "apps", "apps.",
            "batch", "batch.v1.",
            "policy", "policy.v1.",
            "node.k8s.io", "node.v1.",
            "scheduling.k8s.io", "scheduling.v1.",
            "storage.k8s.io", "storage.");

    private ModelFields() {}

    static void check(Document document, List<KeyPath.Step> steps, Location option) {
        Type type = modelOf(document);
        for (KeyPath.Step step : steps) {
            if (type instanceof ParameterizedType collection) {
                Type[] arguments = collection.getActualTypeArguments();
                type = arguments[arguments.length - 1];
                continue;
            }
            Map<String, Type> fields = type instanceof Class<?> model ? fieldsOf(model) : Map.of();
            if (fields.isEmpty()) {
                return;
            }
            type = fields.get(step.text());
            if (type == null) {
                throw new InputException(
                        option,
                        "a " + document.kind() + " has no field " + step.text() + " there"
                                + Suggestions.hint(step.text(), fields.keySet()));
            }
        }
    }

    /** The kind's class; for one that is not in the model, such as a custom resource, a class without fields. */
    private static Type modelOf(Document document) {
        String subpackage = document.group().equals("autoscaling")
                // Its versions differ in their fields.
                ? document.apiVersion().replace("v2beta2", "v2").replace('/', '.') + "."
                : PACKAGE_BY_GROUP.get(document.group());
        try {
            return subpackage == null
                    ? Object.class
                    : Class.forName("io.fabric8.kubernetes.api.model." + subpackage + document.kind());
        } catch (ClassNotFoundException e) {
            return Object.class;
        }
    }

    private static Map<String, Type> fieldsOf(Class<?> model) {
        Map<String, Type> fields = new TreeMap<>();
        for (Field field : model.getDeclaredFields()) {
            JsonProperty property = field.getAnnotation(JsonProperty.class);
            if (property != null) {
                fields.put(property.value(), field.getGenericType());
            }
        }
        return fields;
    }
}
