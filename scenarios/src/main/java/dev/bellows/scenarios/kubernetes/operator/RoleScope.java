package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the paths of one role are followed in.
 *
 * @param entry one entry of the role's {@code each}, or else the object
 */
record RoleScope(Value object, Value entry, Optional<Value> parent) {
    /** {@code {path}} or {@code {path|default}}, within a text. Commas part several paths. */
    static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}|]*)(?:\\|([^{}]*))?}");

    static List<String> pathsOf(MatchResult placeholder) {
        return Stream.of(placeholder.group(1).split(",", -1)).map(String::strip).toList();
    }

    Optional<Value> find(String text) {
        FieldPath path = FieldPath.parse(text);
        Optional<Value> from = switch (path.start()) {
            case ENTRY -> Optional.of(entry);
            case OBJECT -> Optional.of(object);
            case PARENT -> parent;
        };
        return from.map(path::in).filter(Value::isPresent);
    }

    /** The first of these paths that leads to something. A number stands for itself. */
    Optional<Value> first(Value paths) {
        return paths.itemsOrSelf().stream()
                .flatMap(path -> (path.isNumber() ? Optional.of(path) : find(path.text())).stream())
                .findFirst();
    }

    /** The text with its placeholders filled in. */
    String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(pathsOf(found).stream()
                        .flatMap(path -> find(path).stream())
                        .findFirst()
                        .map(Value::text)
                        .or(() -> Optional.ofNullable(found.group(2)))
                        .orElseThrow(() -> missing(pathsOf(found).get(0)))));
    }

    InputException missing(String text) {
        FieldPath path = FieldPath.parse(text);
        return path.in(path.start() == FieldPath.Start.ENTRY ? entry : object).error("is required");
    }

    /** Whether a part of a declaration counts, by its {@code when} and {@code unless}. */
    boolean allows(Value declared) {
        return (!declared.get("when").isPresent() || anyHolds(declared.get("when")))
                && !anyHolds(declared.get("unless"));
    }

    /** Each is {@code path=value}, or a path alone, which holds if it leads to anything but false. */
    boolean anyHolds(Value conditions) {
        return conditions.itemsOrSelf().stream().anyMatch(condition -> {
            String[] parts = condition.text().split("=", 2);
            return find(parts[0])
                    .filter(value -> parts.length == 2
                            ? value.text().equalsIgnoreCase(parts[1])
                            : !value.isBoolean() || value.booleanValue())
                    .isPresent();
        });
    }
}
