package dev.bellows.scenarios.document;

import java.io.StringWriter;
import java.math.BigDecimal;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes an object as JSON on one line, which reads back as the same values. */
public final class JsonLine {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonLine() {}

    public static String of(Document object) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(object.tree(), json);
        }
        return text.toString();
    }

    private static void write(Tree tree, JsonGenerator json) {
        if (tree instanceof Mapping mapping) {
            json.writeStartObject();
            mapping.entries.forEach((key, value) -> write(value, json.writeName(key)));
            json.writeEndObject();
        } else if (tree instanceof Sequence list) {
            json.writeStartArray();
            list.items.forEach(item -> write(item, json));
            json.writeEndArray();
        } else if (tree instanceof Scalar scalar) {
            switch (scalar.type) {
                case STRING -> json.writeString(scalar.text);
                case NUMBER -> json.writeNumber(new BigDecimal(scalar.decimalText()).toString());
                case BOOLEAN -> json.writeBoolean(scalar.asBoolean());
                case NULL -> json.writeNull();
            }
        }
    }
}
