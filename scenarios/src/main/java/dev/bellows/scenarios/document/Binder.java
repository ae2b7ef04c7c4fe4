package dev.bellows.scenarios.document;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.bellows.scenarios.input.InputException;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.util.TokenBuffer;

/**
 * Binds trees to fabric8's classes. Scalars go to Jackson whole and are converted by {@link Scalar}, so that they mean
 * the same, and fail in the same words, as through a {@link Value}. Jackson's databind loads only once this is used.
 */
final class Binder {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            // Go reads a null in a list as the zero value.
            .changeDefaultNullHandling(nulls -> JsonSetter.Value.forContentNulls(Nulls.AS_EMPTY))
            .addMixIn(Quantity.class, QuantityBinding.class)
            .addMixIn(IntOrString.class, IntOrStringBinding.class)
            .addModule(new SimpleModule()
                    .addDeserializer(String.class, new FromScalar<>("text", "", scalar -> scalar.text))
                    .addDeserializer(Boolean.class, new FromScalar<>("true or false", false, Scalar::asBoolean))
                    .addDeserializer(Double.class, new FromScalar<>("a number", 0.0, Scalar::asDouble))
                    .addDeserializer(Integer.class, new FromScalar<>("a whole number", 0, Binder::asInt))
                    .addDeserializer(
                            Long.class,
                            new FromScalar<>(
                                    "a whole number", 0L, scalar -> scalar.asWhole(Long.MIN_VALUE, Long.MAX_VALUE))))
            .build();

    private Binder() {}

    static <T> T bind(Value value, Tree tree, Class<T> type) {
        try (TokenBuffer tokens = TokenBuffer.forGeneration()) {
            write(tree, tokens);
            return MAPPER.readValue(tokens, type);
        } catch (JacksonException e) {
            Value place = follow(value, e.getPath());
            if (e.getCause() instanceof IllegalArgumentException cause) {
                throw new InputException(place.location(), String.valueOf(cause.getMessage()), e);
            }
            Class<?> target = e instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
            throw place.expected(target != null && Collection.class.isAssignableFrom(target) ? "a list" : "a mapping");
        }
    }

    private static Value follow(Value start, List<JacksonException.Reference> path) {
        Value place = start;
        for (JacksonException.Reference step : path) {
            if (step.getPropertyName() != null && place.isMapping()) {
                place = place.get(step.getPropertyName());
            } else if (step.getIndex() >= 0 && place.isList()) {
                place = place.get(step.getIndex());
            }
        }
        return place;
    }

    private static void write(Tree tree, TokenBuffer tokens) {
        if (tree instanceof Mapping mapping) {
            tokens.writeStartObject();
            mapping.entries.forEach((key, value) -> {
                if (!value.isNull()) {
                    tokens.writeName(key);
                    write(value, tokens);
                }
            });
            tokens.writeEndObject();
        } else if (tree instanceof Sequence sequence) {
            tokens.writeStartArray();
            sequence.items.forEach(item -> write(item, tokens));
            tokens.writeEndArray();
        } else if (tree.isNull()) {
            tokens.writeNull();
        } else {
            tokens.writeEmbeddedObject(tree);
        }
    }

    private static int asInt(Scalar scalar) {
        return (int) scalar.asWhole(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    private static class FromScalar<T> extends ValueDeserializer<T> {
        private final String expected;
        private final T zero;
        private final Function<Scalar, T> conversion;

        FromScalar(String expected, T zero, Function<Scalar, T> conversion) {
            this.expected = expected;
            this.zero = zero;
            this.conversion = conversion;
        }

        @Override
        public T deserialize(JsonParser parser, DeserializationContext context) {
            if (parser.getEmbeddedObject() instanceof Scalar scalar) {
                return conversion.apply(scalar);
            }
            String found = parser.hasToken(JsonToken.START_ARRAY) ? "a list" : "a mapping";
            throw new IllegalArgumentException("expected " + expected + ", found " + found);
        }

        @Override
        public Object getEmptyValue(DeserializationContext context) {
            return zero;
        }
    }

    static final class QuantityReader extends FromScalar<Quantity> {
        QuantityReader() {
            super("a quantity", new Quantity("0", ""), scalar -> new Quantity(scalar.decimalText(), ""));
        }
    }

    static final class IntOrStringReader extends FromScalar<IntOrString> {
        IntOrStringReader() {
            super(
                    "a whole number or text",
                    new IntOrString(0),
                    scalar -> scalar.type == Scalar.Type.NUMBER
                            ? new IntOrString(asInt(scalar))
                            : new IntOrString(scalar.text));
        }
    }

    @JsonDeserialize(using = QuantityReader.class)
    private interface QuantityBinding {}

    @JsonDeserialize(using = IntOrStringReader.class)
    private interface IntOrStringBinding {}
}
