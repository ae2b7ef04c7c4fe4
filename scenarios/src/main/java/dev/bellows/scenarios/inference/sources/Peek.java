package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import java.util.List;

/** Looks into objects that have another reader, and leaves it to that one to say what is wrong with them. */
public final class Peek {
    private Peek() {}

    static List<Value> items(Value start, String... path) {
        return start.find(path).filter(Value::isList).map(Value::items).orElse(List.of());
    }

    /** A field whose key may be in any letter case, as Go's JSON package and Azure's tools have it. */
    public static Value anyCase(Value mapping, String key) {
        return mapping.entries().stream()
                .filter(entry -> entry.key().equalsIgnoreCase(key))
                .findFirst()
                .orElseGet(() -> mapping.get(key));
    }

    /** A whole number from 0. The clouds write some of theirs as text. */
    static int count(Value number) {
        return number.text().matches("\\d{1,9}") ? Integer.parseInt(number.text()) : number.intValue(0);
    }

    static String text(Value start, String... path) {
        return start.find(path)
                .filter(value -> !value.isList() && !value.isMapping())
                .map(Value::text)
                .orElse("");
    }
}
