package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses from one object the lines that would declare its kind. */
public final class DeclarationHint {
    private static final List<String> COUNTS = List.of("replicas", "instances", "replicaCount", "count", "size");
    private static final int MAX_DEPTH = 5;
    private static final Pattern PLAIN = Pattern.compile("[\\w.-]+");

    private DeclarationHint() {}

    /** To follow the warning that the object's pods are not counted. */
    public static String of(Document object) {
        if (!KindDeclaration.mayBeDeclared(object)
                || !PLAIN.matcher(object.group() + object.kind()).matches()) {
            return "";
        }
        List<String> roles = new ArrayList<>();
        collect(object.root().get("spec"), "spec", 0, roles);
        if (roles.isEmpty()) {
            roles.add("replicas: " + countIn(object.root().get("spec"), "spec.") + ", "
                    + podIn(object.root().get("spec"), "spec.", 0).orElse("resources: spec.resources"));
        }
        String body = roles.size() == 1 ? roles.get(0) : "roles: [{" + String.join("}, {", roles) + "}]";
        return "; to count them, check these paths and add them to the Scenario's spec:\ncustomKinds: [{group: "
                + object.group() + ", kind: " + object.kind() + ", " + body + "}]";
    }

    /** A role is a mapping with a count, or a list of such. */
    private static void collect(Value value, String path, int depth, List<String> roles) {
        Value entry = value.isList() ? value.get(0) : value;
        if (!entry.isMapping() || depth > MAX_DEPTH) {
            return;
        }
        if (hasCount(entry)) {
            String prefix = depth == 0 ? "spec." : "";
            roles.add((depth == 0 ? "" : "each: " + path + ", ") + "replicas: " + countIn(entry, prefix) + ", "
                    + podIn(entry, prefix, 0).orElse("resources: " + prefix + "resources"));
        }
        if (!value.isList()) {
            plainFields(entry).forEach(field -> collect(field, path + "." + field.key(), depth + 1, roles));
        }
    }

    private static boolean hasCount(Value mapping) {
        return COUNTS.stream().anyMatch(key -> mapping.get(key).isNumber());
    }

    private static String countIn(Value mapping, String prefix) {
        return COUNTS.stream()
                .filter(key -> mapping.get(key).isNumber())
                .findFirst()
                .map(key -> prefix + key)
                .orElse("1");
    }

    private static Optional<String> podIn(Value mapping, String prefix, int depth) {
        List<Value> fields = plainFields(mapping).filter(Value::isMapping).toList();
        for (Value field : fields) {
            if (field.find("spec", "containers").isPresent()) {
                return Optional.of("template: " + prefix + field.key());
            }
        }
        boolean hasResources = mapping.find("resources", "requests", "cpu").isPresent()
                || mapping.find("resources", "requests", "memory").isPresent()
                || mapping.find("resources", "limits").isPresent();
        String inline = prefix.isEmpty() ? "" : "podSpec: " + prefix.substring(0, prefix.length() - 1);
        if (hasResources) {
            return Optional.of("resources: " + prefix + "resources" + (inline.isEmpty() ? "" : ", " + inline));
        }
        if (mapping.get("containers").isList() && !inline.isEmpty()) {
            return Optional.of(inline);
        }
        return fields.stream()
                .filter(field -> depth < MAX_DEPTH && !hasCount(field))
                .flatMap(field -> podIn(field, prefix + field.key() + ".", depth + 1).stream())
                .findFirst();
    }

    private static Stream<Value> plainFields(Value mapping) {
        return mapping.entries().stream().filter(field -> field.key().matches("[\\w-]+"));
    }
}
