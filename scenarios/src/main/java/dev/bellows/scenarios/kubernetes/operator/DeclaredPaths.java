package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** Collects the paths of a role's declaration, and so refuses any that is malformed. */
final class DeclaredPaths {
    private final List<KeptPath> paths;
    private final List<String> entry;

    /** {@code entry} leads to what the role's own paths start from. */
    DeclaredPaths(List<KeptPath> paths, List<String> entry) {
        this.paths = paths;
        this.entry = entry;
    }

    static void addRole(Value role, List<KeptPath> paths) {
        DeclaredPaths own = new DeclaredPaths(
                paths,
                role.get("each")
                        .optional(each -> each.parse(FieldPath::parse).steps())
                        .orElse(List.of()));
        if (!own.entry.isEmpty()) {
            paths.add(new KeptPath(own.entry, KeptPath.Content.SCALAR));
            own.add("name", KeptPath.Content.SCALAR);
        }
        for (String key : List.of("replicas", "minReplicas", "maxReplicas", "times")) {
            for (Value count : role.get(key).itemsOrSelf()) {
                if (count.isNumber()) {
                    count.intValue(0);
                } else {
                    own.add(count, KeptPath.Content.SCALAR);
                }
            }
        }
        own.add(role.get("template"), KeptPath.Content.TEMPLATE);
        own.add(role.get("podSpec"), KeptPath.Content.POD_SPEC);
        own.add(role.get("podMetadata"), KeptPath.Content.METADATA);
        for (Value field : role.get("podFields").entries()) {
            if (!RolePod.POD_FIELDS.contains(field.key()) && !RolePod.AFFINITIES.contains(field.key())) {
                throw field.error("is no field that places a pod" + Suggestions.hint(field.key(), RolePod.POD_FIELDS));
            }
            if (field.key().equals("volumes")) {
                throw field.error("is read only from a template or a podSpec");
            }
            boolean containers = field.key().equals("containers") || field.key().equals("initContainers");
            own.add(field, containers ? KeptPath.Content.CONTAINERS : KeptPath.Content.WHOLE);
        }
        role.get("podLabels").entries().forEach(own::addText);
        own.addText(role.get("name"));
        own.addText(role.at("antiAffinity", "topologyKey"));
        List<Value> parts = new ArrayList<>(role.get("sidecars").items());
        parts.addAll(List.of(role, role.get("antiAffinity")));
        parts.forEach(own::addPart);
        role.get("spark")
                .optional(Value::text)
                .ifPresent(part -> SparkSizes.paths(part).forEach(path -> own.add(path, KeptPath.Content.SCALAR)));
    }

    private void addPart(Value part) {
        add(part.get("resources"), KeptPath.Content.WHOLE);
        add(part.get("overrides"), KeptPath.Content.WHOLE);
        for (String key : List.of("when", "unless", "idleWhen", "scalesItselfWhen")) {
            part.get(key)
                    .itemsOrSelf()
                    .forEach(condition -> condition.parse(text -> add(text.split("=", 2)[0], KeptPath.Content.SCALAR)));
        }
    }

    /** The paths of a text's placeholders. */
    void addText(Value text) {
        Matcher placeholder = RoleScope.PLACEHOLDER.matcher(text.textOr(""));
        while (placeholder.find()) {
            RoleScope.pathsOf(placeholder).forEach(path -> text.parse(unused -> add(path, KeptPath.Content.SCALAR)));
        }
    }

    private void add(Value choices, KeptPath.Content content) {
        choices.itemsOrSelf().forEach(path -> path.parse(text -> add(text, content)));
    }

    private FieldPath add(String text, KeptPath.Content content) {
        FieldPath path = FieldPath.parse(text);
        if (path.start() != FieldPath.Start.PARENT) {
            List<String> steps = new ArrayList<>(path.start() == FieldPath.Start.ENTRY ? entry : List.of());
            steps.addAll(path.steps());
            paths.add(new KeptPath(steps, content));
        }
        return path;
    }
}
