package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** A place in a custom resource that its declaration reads. A list on the way stands for each of its entries. */
public record KeptPath(List<String> steps, Content content) {
    /** What is found there, which decides how much of it bears on capacity. */
    public enum Content {
        /** A count, a name or a flag. Of a mapping, only that it is there. */
        SCALAR,
        WHOLE,
        TEMPLATE,
        POD_SPEC,
        CONTAINERS,
        METADATA
    }

    /**
     * The copy of an object with what it has at this path.
     *
     * @param trim leaves out of a value what has no bearing
     */
    public Value copy(Value from, Value into, BiFunction<Value, Content, Value> trim) {
        return copy(from, Optional.of(into), 0, trim).orElse(into);
    }

    private Optional<Value> copy(Value from, Optional<Value> into, int depth, BiFunction<Value, Content, Value> trim) {
        if (depth == steps.size()) {
            Value kept = trim.apply(from, content);
            return Optional.of(into.map(earlier -> merged(earlier, kept)).orElse(kept));
        }
        if (from.isList()) {
            List<Value> items = new ArrayList<>();
            for (Value item : from.items()) {
                Value earlier = into.filter(Value::isList)
                        .map(list -> list.get(items.size()))
                        .filter(Value::isPresent)
                        .orElseGet(() -> Values.mapping(item, Map.of()));
                items.add(copy(item, Optional.of(earlier), depth, trim).orElse(earlier));
            }
            return Optional.of(Values.list(from, items));
        }
        String key = steps.get(depth);
        return from.find(key)
                .flatMap(field -> copy(field, into.flatMap(earlier -> earlier.find(key)), depth + 1, trim))
                .map(kept -> Values.with(into.orElseGet(() -> Values.mapping(from, Map.of())), List.of(key), kept));
    }

    private static Value merged(Value earlier, Value more) {
        if (earlier.isList()
                && more.isList()
                && earlier.items().size() == more.items().size()) {
            List<Value> items = new ArrayList<>();
            more.items().forEach(item -> items.add(merged(earlier.get(items.size()), item)));
            return Values.list(more, items);
        }
        if (!earlier.isMapping() || !more.isMapping()) {
            return more;
        }
        Value all = earlier;
        for (Value field : more.entries()) {
            all = Values.with(all, List.of(field.key()), merged(earlier.get(field.key()), field));
        }
        return all;
    }

    /** Of a mapping that holds a pod's fields among others, those fields. */
    public static Value podFieldsOf(Value mapping) {
        Map<String, Value> fields = new LinkedHashMap<>();
        RolePod.POD_FIELDS.forEach(name -> mapping.find(name).ifPresent(field -> fields.put(name, field)));
        return Values.mapping(mapping, fields);
    }
}
