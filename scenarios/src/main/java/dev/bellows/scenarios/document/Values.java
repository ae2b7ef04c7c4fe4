package dev.bellows.scenarios.document;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes changed copies of values. Each new one takes the file and line of the value that it stands in for. */
public final class Values {
    private Values() {}

    public static Value text(Value place, String text) {
        Tree at = tree(place);
        return new Value(place.document(), new Scalar(Scalar.Type.STRING, text, at.file, at.line));
    }

    /** A {@code null}. */
    public static Value nothing(Value place) {
        Tree at = tree(place);
        return new Value(place.document(), new Scalar(Scalar.Type.NULL, "", at.file, at.line));
    }

    public static Value list(Value place, List<Value> items) {
        Tree at = tree(place);
        return new Value(
                place.document(), new Sequence(items.stream().map(Values::tree).toList(), at.file, at.line));
    }

    public static Value mapping(Value place, Map<String, Value> fields) {
        Map<String, Tree> entries = new LinkedHashMap<>();
        fields.forEach((key, field) -> entries.put(key, tree(field)));
        Tree at = tree(place);
        return new Value(place.document(), new Mapping(entries, List.of(), at.file, at.line));
    }

    /** The mapping with this value at the end of a path of fields, which are made where they are missing. */
    public static Value with(Value mapping, List<String> path, Value value) {
        return new Value(mapping.document(), with(tree(mapping), path, tree(value)));
    }

    /** The object that has this mapping as its root. */
    public static Document document(Value root) {
        return new Document((Mapping) tree(root), false);
    }

    private static Tree with(Tree tree, List<String> path, Tree value) {
        if (path.isEmpty()) {
            return value;
        }
        Mapping empty = Mapping.empty(tree.file, tree.line);
        Mapping mapping = tree instanceof Mapping fields ? fields : empty;
        Tree below = mapping.entries.getOrDefault(path.get(0), empty);
        return mapping.with(path.get(0), with(below, path.subList(1, path.size()), value));
    }

    private static Tree tree(Value value) {
        return Objects.requireNonNull(value.tree());
    }
}
