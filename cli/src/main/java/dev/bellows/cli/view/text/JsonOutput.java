package dev.bellows.cli.view.text;

import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Streams one indented JSON object. It uses no object mapper, which would take longer to start than a small plan. */
public final class JsonOutput {
    private static final double LARGEST_EXACT_WHOLE = 1L << 53;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .characterEscapes(new Escapes())
            .build();

    private final JsonGenerator generator;

    private JsonOutput(JsonGenerator generator) {
        this.generator = generator;
    }

    /** Writes an object with the fields that {@code fields} adds, and a line end. */
    public static void document(Writer out, Consumer<JsonOutput> fields) {
        write(out, new Indented(), fields);
    }

    /** As {@link #document}, on one line. */
    public static void line(Writer out, Consumer<JsonOutput> fields) {
        write(out, ObjectWriteContext.empty(), fields);
    }

    private static void write(Writer out, ObjectWriteContext layout, Consumer<JsonOutput> fields) {
        try (JsonGenerator generator = FACTORY.createGenerator(layout, out)) {
            generator.writeStartObject();
            fields.accept(new JsonOutput(generator));
            generator.writeEndObject().writeRaw('\n');
        }
    }

    public void text(String name, String value) {
        generator.writeStringProperty(name, value);
    }

    /** Null if absent. */
    public void text(String name, Optional<String> value) {
        generator.writeStringProperty(name, value.orElse(null));
    }

    public void texts(String name, List<String> values) {
        generator.writeArrayPropertyStart(name);
        values.forEach(generator::writeString);
        generator.writeEndArray();
    }

    public void flag(String name, boolean value) {
        generator.writeBooleanProperty(name, value);
    }

    public void whole(String name, long value) {
        generator.writeNumberProperty(name, value);
    }

    /** Unrounded; null for what JSON has no number for. */
    public void number(String name, double value) {
        if (!Double.isFinite(value)) {
            generator.writeNullProperty(name);
        } else if (value == Math.rint(value) && Math.abs(value) < LARGEST_EXACT_WHOLE) {
            whole(name, (long) value);
        } else {
            generator.writeNumberProperty(name, value);
        }
    }

    /** Null if absent. */
    public void number(String name, OptionalDouble value) {
        number(name, value.orElse(Double.NaN));
    }

    public void object(String name, Runnable fields) {
        generator.writeObjectPropertyStart(name);
        fields.run();
        generator.writeEndObject();
    }

    /** Null if absent. */
    public <T> void objectOrNull(String name, Optional<T> value, Consumer<T> fields) {
        value.ifPresentOrElse(
                known -> object(name, () -> fields.accept(known)), () -> generator.writeNullProperty(name));
    }

    /** An object with a field per entry. */
    public <V> void map(String name, Map<String, V> entries, BiConsumer<String, V> field) {
        object(name, () -> entries.forEach(field));
    }

    /** An array with an object per item. */
    public <T> void objects(String name, List<T> items, Consumer<T> fields) {
        generator.writeArrayPropertyStart(name);
        for (T item : items) {
            generator.writeStartObject();
            fields.accept(item);
            generator.writeEndObject();
        }
        generator.writeEndArray();
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator("");
            return new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter);
        }
    }

    /** JSON requires escapes only below U+0020, but a terminal acts on more than those. */
    private static final class Escapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;
        private static final int DELETE = 0x7f;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int code) {
            return SafeText.isControl(code) ? new SerializedString(SafeText.escape(code)) : null;
        }
    }
}
