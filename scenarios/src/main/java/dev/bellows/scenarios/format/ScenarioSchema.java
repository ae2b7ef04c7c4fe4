package dev.bellows.scenarios.format;

import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schema of a {@code Scenario} or an {@code InstanceTypes}, derived from the same declaration that the reader checks documents by. */
public final class ScenarioSchema implements ValueShape.Visitor<ObjectNode> {
    private static final String DURATION = "^(0|(([0-9]+\\.?[0-9]*|\\.[0-9]+)(ns|us|µs|μs|ms|s|m|h|d))+)$";
    private static final String QUANTITY = "^\\+?([0-9]+\\.?[0-9]*|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$";

    private ScenarioSchema() {}

    /** In draft 7, which editors support best. */
    public static String json(ScenarioFormat format) {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Bellows " + ScenarioFormat.KIND + " (" + ScenarioFormat.API_VERSION + ")");
        ObjectNode machines = root.putObject("if");
        machines.putArray("required").add("kind");
        machines.putObject("properties").putObject("kind").put("const", InstanceTypesFormat.KIND);
        root.set("then", new ScenarioSchema().of(InstanceTypesFormat.DOCUMENT));
        root.set("else", new ScenarioSchema().of(format.document()));
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return JsonMapper.shared().writer().with(layout).writeValueAsString(root) + "\n";
    }

    private ObjectNode of(ValueShape shape) {
        return shape.accept(this);
    }

    @Override
    public ObjectNode whole(ValueShape.Whole whole) {
        return typed("integer").put("minimum", whole.min()).put("maximum", whole.max());
    }

    @Override
    public ObjectNode choice(ValueShape.Choice choice) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        choice.choices().forEach(schema.putArray("enum")::add);
        return schema;
    }

    @Override
    public ObjectNode listOf(ValueShape.ListOf list) {
        return typed("array").set("items", of(list.item()));
    }

    @Override
    public ObjectNode oneOrList(ValueShape.OneOrList list) {
        return orList(of(list.item()));
    }

    @Override
    public ObjectNode mapOf(ValueShape.MapOf map) {
        return typed("object").set("additionalProperties", orNull(of(map.entry())));
    }

    @Override
    public ObjectNode either(ValueShape.Either either) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        schema.putArray("anyOf").add(of(either.plain())).add(of(either.mapping()));
        return schema;
    }

    /** The forms bind only a mapping, so that further types can be allowed beside it. */
    @Override
    public ObjectNode forms(ValueShape.Forms forms) {
        ObjectNode schema = forms.orAmount() ? typed("object", "number").put("minimum", 0) : typed("object");
        schema.set("if", typed("object"));
        ArrayNode choices = schema.putObject("then").putArray("anyOf");
        forms.forms().forEach(form -> choices.add(fields(form)));
        return schema;
    }

    @Override
    public ObjectNode fields(ValueShape.Fields fields) {
        ObjectNode schema = typed("object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        for (ValueShape.Key key : fields.keys()) {
            ObjectNode value = of(key.shape()).put("description", key.meaning());
            properties.set(key.name(), key.required() ? value : orNull(value));
            if (key.required()) {
                schema.withArrayProperty("required").add(key.name());
            }
        }
        return schema;
    }

    @Override
    public ObjectNode plain(ValueShape.Plain shape) {
        return switch (shape) {
            case TEXT -> scalar();
            case NAME -> scalar().put("pattern", "\\S");
            case BOOLEAN -> typed("boolean");
            case AMOUNT -> typed("number").put("minimum", 0);
            case FACTOR -> typed("number").put("exclusiveMinimum", 0);
            case SHARE -> typed("number").put("minimum", 0).put("exclusiveMaximum", 1);
            case DURATION ->
                typed("string", "integer")
                        .put("pattern", DURATION)
                        .put("minimum", 0)
                        .put("maximum", 0);
            case TIME -> typed("string").put("pattern", "^[0-9]{4}-[0-9]{2}-[0-9]{2}");
            case QUANTITY -> amount(QUANTITY);
            case CPU_TIME -> amount(CpuTimes.PATTERN);
            case RESOURCES -> resources();
            case FLAGS -> flags();
        };
    }

    private static ObjectNode amount(String pattern) {
        return typed("string", "number").put("pattern", pattern).put("minimum", 0);
    }

    private static ObjectNode resources() {
        ObjectNode quantity = amount(QUANTITY);
        ObjectNode schema = typed("object").put("additionalProperties", false);
        GroupFields.NATIVE_RESOURCES.forEach(
                name -> schema.withObjectProperty("properties").set(name, quantity));
        schema.putObject("patternProperties").set("^(" + GroupFields.OTHER_RESOURCES + ")$", quantity);
        return schema;
    }

    private static ObjectNode flags() {
        Map<String, String> meanings = new TreeMap<>();
        OtherFlags.WITHOUT_BEARING.forEach(name -> meanings.put(name, "Has no bearing on a simulation"));
        OtherFlags.NOT_MODELLED.keySet().forEach(name -> meanings.put(name, "Not modelled"));
        for (Flag<?> flag : Flag.all()) {
            meanings.put(
                    flag.name(),
                    flag.repeatable()
                            ? "Takes a list"
                            : "Default: " + flag.defaults().get(0));
        }
        ObjectNode schema = typed("object").put("additionalProperties", false);
        meanings.forEach((name, meaning) -> schema.withObjectProperty("properties")
                .set(name, orList(scalar()).put("description", meaning)));
        // The reader also takes a flag with leading dashes or with underscores.
        String respelt = "^-{0,2}(" + String.join("|", meanings.keySet()).replace("-", "[-_]") + ")$";
        schema.putObject("patternProperties").putObject(respelt);
        return schema;
    }

    private static ObjectNode scalar() {
        return typed("string", "number", "boolean");
    }

    private static ObjectNode orList(ObjectNode item) {
        ObjectNode schema = item.deepCopy().set("items", item);
        schema.withArrayProperty("type").add("array");
        return schema;
    }

    /** A key with nothing after it counts as left out. */
    private static ObjectNode orNull(ObjectNode schema) {
        if (schema.get("type") instanceof ArrayNode types) {
            types.add("null");
        } else if (schema.get("enum") instanceof ArrayNode choices) {
            choices.addNull();
        } else if (schema.get("anyOf") instanceof ArrayNode alternatives) {
            alternatives.add(typed("null"));
        }
        return schema;
    }

    private static ObjectNode typed(String... types) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        List.of(types).forEach(schema.putArray("type")::add);
        return schema;
    }
}
