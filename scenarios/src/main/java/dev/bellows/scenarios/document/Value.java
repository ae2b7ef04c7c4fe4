package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cursor on one field of an object. Stepping to a field that is missing or {@code null} gives an absent value, so
 * paths chain freely. Each accessor fails with an {@link InputException} that names this place.
 *
 * <pre>{@code
 * int replicas = root.at("spec", "replicas").optional(value -> value.intValue(0)).orElse(1);
 * for (Value container : root.at("spec", "containers").items()) {
 *     long millis = container.at("resources", "requests", "cpu").parseNumber(Quantities::millis);
 * }
 * }</pre>
 *
 * A value keeps its whole object in memory. To report on it later, keep its {@link #location()}.
 */
public final class Value {
    private static final int NO_INDEX = -1;

    private final Document document;
    private final @Nullable Value parent;
    private final String key;
    private final int index;
    private final @Nullable Tree tree;

    Value(Document document, Tree root) {
        this(document, null, "", NO_INDEX, root);
    }

    private Value(Document document, @Nullable Value parent, String key, int index, @Nullable Tree tree) {
        this.document = document;
        this.parent = parent;
        this.key = key;
        this.index = index;
        this.tree = tree;
    }

    /** A field of this mapping; absent if the field, or this mapping, is. */
    public Value get(String field) {
        return new Value(document, this, field, NO_INDEX, fields().get(field));
    }

    /** An entry of this list; absent past its end. */
    public Value get(int position) {
        List<Tree> all = elements();
        return new Value(document, this, "", position, position < all.size() ? all.get(position) : null);
    }

    /** The field at the end of a path of fields. */
    public Value at(String... path) {
        Value value = this;
        for (String field : path) {
            value = value.get(field);
        }
        return value;
    }

    /** The scalar at the end of a path, unless it is empty. For objects of an unknown type: no shape is an error. */
    public Optional<Value> peek(String... path) {
        return find(path).filter(value -> value.tree instanceof Scalar scalar && !scalar.text.isEmpty());
    }

    /** As {@link #peek}, for a value of any shape. */
    public Optional<Value> find(String... path) {
        Value value = this;
        for (String field : path) {
            if (!value.isMapping()) {
                return Optional.empty();
            }
            value = value.get(field);
        }
        return Optional.of(value).filter(Value::isPresent);
    }

    /** The entries of this list; none if it is absent. */
    public List<Value> items() {
        int size = elements().size();
        List<Value> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(get(i));
        }
        return items;
    }

    /** As {@link #items()}, but any other value that is present stands for a list of itself. */
    public List<Value> itemsOrSelf() {
        return isPresent() && !isList() ? List.of(this) : items();
    }

    /** The fields of this mapping in the order written, null ones too; none if it is absent. See {@link #key()}. */
    public List<Value> entries() {
        Map<String, Tree> fields = fields();
        List<Value> entries = new ArrayList<>(fields.size());
        fields.forEach((field, value) -> entries.add(new Value(document, this, field, NO_INDEX, value)));
        return entries;
    }

    /** The name under which this stands in its mapping. */
    public String key() {
        return key;
    }

    public boolean isPresent() {
        return tree != null && !tree.isNull();
    }

    public boolean isMapping() {
        return tree instanceof Mapping;
    }

    public boolean isList() {
        return tree instanceof Sequence;
    }

    public boolean isNumber() {
        return tree instanceof Scalar scalar && scalar.type == Scalar.Type.NUMBER;
    }

    public boolean isBoolean() {
        return tree instanceof Scalar scalar && scalar.type == Scalar.Type.BOOLEAN;
    }

    /** This, which must be present. */
    public Value required() {
        if (!isPresent()) {
            throw error("is required");
        }
        return this;
    }

    /** What the reader makes of this, if it is present. */
    public <T> Optional<T> optional(Function<Value, T> reader) {
        return isPresent() ? Optional.of(reader.apply(this)) : Optional.empty();
    }

    /** Any scalar, exactly as written: an unquoted {@code 1.10} is {@code "1.10"}. */
    public String text() {
        return scalar("text").text;
    }

    public String textOr(String fallback) {
        return isPresent() ? text() : fallback;
    }

    public boolean booleanValue() {
        return convert("true or false", Scalar::asBoolean);
    }

    public boolean booleanOr(boolean fallback) {
        return isPresent() ? booleanValue() : fallback;
    }

    public int intValue() {
        return intValue(Integer.MIN_VALUE);
    }

    /** A whole number that is at least {@code min}. */
    public int intValue(int min) {
        return (int) longValue(min, Integer.MAX_VALUE);
    }

    /** A whole number within the bounds, both included. */
    public long longValue(long min, long max) {
        return convert("a whole number", scalar -> scalar.asWhole(min, max));
    }

    public double doubleValue() {
        return convert("a number", Scalar::asDouble);
    }

    /** An RFC 3339 time, also with a space for the T or an offset without its colon. The offset is required. */
    public Instant instant() {
        try {
            return TimeText.parse(text());
        } catch (DateTimeException e) {
            throw expected("a time with its zone, such as 2026-01-05T09:30:00Z");
        }
    }

    /** Parses {@link #text()}. The parser's {@link IllegalArgumentException} comes back as an error at this place. */
    public <T> T parse(Function<String, T> parser) {
        return convert("text", scalar -> parser.apply(scalar.text));
    }

    /** As {@link #parse}, for quantities: YAML's {@code 0x10} and {@code 1_000} reach the parser in decimal. */
    public <T> T parseNumber(Function<String, T> parser) {
        return convert("a quantity", scalar -> parser.apply(scalar.decimalText()));
    }

    /** The text, which must be one of the choices. */
    public String oneOf(Collection<String> choices) {
        String text = text();
        if (!choices.contains(text)) {
            throw error("unknown value " + describe() + Suggestions.hint(text, choices));
        }
        return text;
    }

    /** A mapping of scalars, such as labels, in the order written. A null is the empty text, as in Kubernetes. */
    public Map<String, String> textMap() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Value entry : entries()) {
            texts.put(entry.key, entry.textOr(""));
        }
        return texts;
    }

    /** A list of scalars. */
    public List<String> textList() {
        return elements().isEmpty()
                ? List.of()
                : items().stream().map(Value::text).toList();
    }

    /** This, which must have no keys but the known ones. */
    public Value allowOnly(Collection<String> known) {
        for (String field : fields().keySet()) {
            if (!known.contains(field)) {
                throw get(field).error("unknown key" + Suggestions.hint(field, known));
            }
        }
        return this;
    }

    /** This mapping at the same place, less some fields. */
    public Value without(String... fields) {
        return tree instanceof Mapping mapping
                ? new Value(document, parent, key, index, mapping.without(List.of(fields)))
                : this;
    }

    /** A key under which to remember what was made of this value. It keeps only this value in memory. */
    public ValueContent content() {
        return new ValueContent(isPresent() ? tree : null);
    }

    /** Where this is; for a missing value, the line is that of the nearest thing around it. */
    public Location location() {
        Value written = this;
        while (written.tree == null) {
            written = Objects.requireNonNull(written.parent);
        }
        return new Location(written.tree.file, written.tree.line, document.title(), path());
    }

    /** The object that this is a part of. */
    public Document document() {
        return document;
    }

    /** Whether {@code --set} put this here. */
    public boolean isFromOption() {
        return tree != null && tree.line == 0 && tree.file.startsWith(SetOption.OPTION);
    }

    /** An error at this place, for the caller to throw. */
    public InputException error(String problem) {
        return new InputException(location(), problem);
    }

    /** An error that says what was wanted here, and what was found. */
    public InputException expected(String what) {
        return error("expected " + what + ", found " + describe());
    }

    @Nullable
    Tree tree() {
        return tree;
    }

    private String describe() {
        if (tree == null) {
            return "nothing";
        }
        return PrivateText.isAt(document.kind(), path()) ? PrivateText.describe(tree) : tree.describe();
    }

    private String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (index != NO_INDEX) {
            return above + "[" + index + "]";
        }
        if (key.contains(".")) {
            return above + "[" + key + "]";
        }
        return above.isEmpty() ? key : above + "." + key;
    }

    private Map<String, Tree> fields() {
        if (tree instanceof Mapping mapping) {
            return mapping.entries;
        }
        if (isPresent()) {
            throw expected("a mapping");
        }
        return Map.of();
    }

    private List<Tree> elements() {
        if (tree instanceof Sequence sequence) {
            return sequence.items;
        }
        if (isPresent()) {
            throw expected("a list");
        }
        return List.of();
    }

    private Scalar scalar(String what) {
        if (required().tree instanceof Scalar scalar) {
            return scalar;
        }
        throw expected(what);
    }

    private <T> T convert(String what, Function<Scalar, T> conversion) {
        Scalar scalar = scalar(what);
        try {
            return conversion.apply(scalar);
        } catch (IllegalArgumentException e) {
            throw new InputException(location(), String.valueOf(e.getMessage()), e);
        }
    }
}
