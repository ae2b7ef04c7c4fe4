package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Keeps the rollouts of objects that {@link FieldTrimmer} has copied. Any change to a pod template replaces pods, so a
 * template that lost a field gets a number, which it shares with those that were equal to it. A hash would do as well,
 * but would let a weak password be guessed.
 *
 * <p>The manifests that events apply stay whole, in their own files. An object says which of those have its template,
 * and they are trimmed and numbered alike as they are read.
 */
public final class TrimmedTemplates {
    private static final String NUMBER = "trimmed.bellows.dev/template";
    private static final String SAME_IN = "trimmed.bellows.dev/same-template-in";

    private record AppliedObject(String kind, String namespace, String name, String file) {}

    private final UnaryOperator<String> namespaceOr;
    private final Map<AppliedObject, String> numbers = new HashMap<>();

    TrimmedTemplates(UnaryOperator<String> namespaceOr) {
        this.namespaceOr = namespaceOr;
    }

    /** The part of an object whose change replaces its pods. */
    public static Optional<Value> templateOf(Document object) {
        Value value = object.root();
        for (String field : pathOf(object)) {
            if (!value.isMapping()) {
                return Optional.empty();
            }
            value = value.get(field);
        }
        return Optional.of(value).filter(Value::isMapping);
    }

    /** The object with this number on its template. */
    public static Document numbered(Document object, String number) {
        return annotated(object, pathOf(object), NUMBER, number);
    }

    /** The object with the {@link #fileOf files} in which an event applies it with the same template. */
    public static Document sameIn(Document object, Collection<String> files) {
        return files.isEmpty() ? object : annotated(object, List.of(), SAME_IN, String.join("\n", files));
    }

    public static String fileOf(Document applied) {
        return Path.of(applied.location().file()).toAbsolutePath().normalize().toString();
    }

    /** Takes any object of the input. */
    void note(Document object) {
        String files = object.annotation(SAME_IN);
        if (!files.isEmpty()) {
            templateOf(object)
                    .flatMap(template -> template.peek("metadata", "annotations", NUMBER))
                    .ifPresent(number -> files.lines().forEach(file -> numbers.put(key(object, file), number.text())));
        }
    }

    /** An object that an event applies, with a template that compares with the trimmed ones as it did with theirs. */
    Document comparable(Document applied) {
        String number = numbers.isEmpty() ? null : numbers.get(key(applied, fileOf(applied)));
        if (number == null) {
            return applied;
        }
        return new FieldTrimmer(container -> Map.of())
                .trim(applied)
                .map(trimmed -> numbered(trimmed, number))
                .orElse(applied);
    }

    private AppliedObject key(Document object, String file) {
        return new AppliedObject(object.kind(), namespaceOr.apply(object.namespace()), object.name(), file);
    }

    static List<String> pathOf(Document object) {
        return switch (object.kind()) {
            case "CronJob" -> List.of("spec", "jobTemplate", "spec", "template");
            case "ScaledJob" -> List.of("spec", "jobTargetRef", "template");
            default -> List.of("spec", "template");
        };
    }

    static Document annotated(Document object, List<String> part, String key, String text) {
        List<String> path = new ArrayList<>(part);
        path.addAll(List.of("metadata", "annotations", key));
        return Values.document(Values.with(object.root(), path, Values.text(object.root(), text)));
    }
}
