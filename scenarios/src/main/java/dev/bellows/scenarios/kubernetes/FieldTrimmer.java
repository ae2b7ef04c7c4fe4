package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.ShownUrl;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.document.coverage.FieldList;
import dev.bellows.scenarios.document.coverage.FieldRule;
import dev.bellows.scenarios.document.coverage.FieldTreatment;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.operator.KeptPath;
import dev.bellows.scenarios.kubernetes.operator.KindDeclaration;
import dev.bellows.scenarios.kubernetes.workload.ReplicasField;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.api.model.Toleration;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies of an object only the fields that bear on capacity: those that {@code kubernetes-fields.txt} reads or warns
 * of, and those of {@code kept-fields.txt}. What no list names is left out, so a new field is private until one does.
 */
public final class FieldTrimmer {
    private static final FieldList READ = FieldList.load("kubernetes-fields.txt", "kubernetes-keys.txt");
    private static final FieldList KEPT = FieldList.load("kept-fields.txt", "kubernetes-keys.txt");
    private static final String EMPTIED = ">Emptied";
    private static final String STATUS_ANNOTATION = "cluster-autoscaler.kubernetes.io/last-updated";

    /** The classes that a section of {@code kept-fields.txt} hands over to. */
    private static final List<Class<?>> NAMED_MODELS = List.of(
            ObjectMeta.class, PodTemplateSpec.class, PodSpec.class, LabelSelector.class, Taint.class, Toleration.class);

    /** The section that lists a value's fields, and its class in the fabric8 model, if it has one. */
    private record Shape(String section, @Nullable Class<?> model) {
        static final Shape WHOLE = new Shape("Whole", null);

        static Shape of(Class<?> model) {
            return new Shape(model.getSimpleName(), model);
        }

        /** Whether a type of Kubernetes' own has this field only in a release that is newer than the list. */
        boolean isUnknown(String key) {
            return model != null && READ.section(section).rulesFor(key).isEmpty();
        }

        static Shape named(String section) {
            return NAMED_MODELS.stream()
                    .map(Shape::of)
                    .filter(shape -> shape.section.equals(section))
                    .findFirst()
                    .orElse(new Shape(section, null));
        }
    }

    private final Function<Value, Map<String, Value>> startup;
    private final boolean keepsUnknownNames;
    private List<KindDeclaration> declarations = List.of();
    private final Map<Shape, Map<String, Optional<Shape>>> fieldShapes = new HashMap<>();

    /** @param startup gives what is read of a container's command and variables, as fields of a container */
    public FieldTrimmer(Function<Value, Map<String, Value>> startup) {
        this(startup, false);
    }

    private FieldTrimmer(Function<Value, Map<String, Value>> startup, boolean keepsUnknownNames) {
        this.startup = startup;
        this.keepsUnknownNames = keepsUnknownNames;
    }

    /** One that keeps the name of a field that is unknown, without its value, so that the readers still warn of it. */
    public static FieldTrimmer keepingUnknownNames(Function<Value, Map<String, Value>> startup) {
        return new FieldTrimmer(startup, true);
    }

    /** From now on, it keeps what these read of their kinds, as it does for the shipped ones. */
    public void declare(List<KindDeclaration> stated) {
        declarations = List.copyOf(stated);
    }

    /** The names of the unknown fields so far, in order. */
    List<String> unknownFields() {
        return fieldShapes.entrySet().stream()
                .flatMap(fields -> fields.getValue().keySet().stream().filter(fields.getKey()::isUnknown))
                .sorted()
                .toList();
    }

    /** Nothing for an object without bearing, such as a Secret or a ConfigMap that is not read. */
    public Optional<Document> trim(Document object) {
        Optional<BuiltInKind> builtIn = BuiltInKind.of(object);
        if (builtIn.equals(Optional.of(BuiltInKind.CONFIG_MAP))) {
            return configMap(object).map(Values::document);
        }
        Optional<KindDeclaration> declaration = KindDeclaration.find(declarations, object);
        if (declaration.isPresent()) {
            return Optional.of(Values.document(declared(object.root(), declaration.get())));
        }
        return builtIn.map(kind -> Shape.of(kind.model()))
                .or(() -> listed("OtherKinds", object.group() + "/" + object.kind()))
                .map(shape -> trim(object.root(), shape))
                .or(() -> unmodelled(object))
                .map(Values::document);
    }

    /** What has been kept and left out so far. */
    public KeptFields fieldsSoFar() {
        Map<String, Set<String>> kept = new TreeMap<>();
        Map<String, Set<String>> leftOut = new TreeMap<>();
        fieldShapes.forEach((shape, fields) -> {
            kept.put(shape.section(), keysOf(shape.section(), shape.model() != null));
            if (shape.model() != null) {
                Set<String> dropped = leftOut.computeIfAbsent(shape.section(), unused -> new TreeSet<>());
                fields.entrySet().stream()
                        .filter(field -> field.getValue().isEmpty())
                        .map(Map.Entry::getKey)
                        .forEach(dropped::add);
            }
        });
        return new KeptFields(kept, leftOut);
    }

    /** The fields that this release reads and that another may have dropped, each as {@code Section.key}. */
    public static List<String> lackingFrom(KeptFields earlier) {
        List<String> lacking = new ArrayList<>();
        new TreeMap<>(earlier.kept()).forEach((section, kept) -> {
            Set<String> dropped = earlier.leftOut().get(section);
            Set<String> wanted = keysOf(section, dropped != null);
            if (wanted.isEmpty() && !kept.isEmpty()) {
                // Nothing tells which of today's sections has taken its place.
                lacking.add(section + ".*");
            }
            for (String entry : wanted) {
                String key = entry.replace(EMPTIED, "");
                boolean wasThere = dropped == null || dropped.contains(key) || kept.contains(key + EMPTIED);
                if (wasThere && !kept.contains(entry) && !kept.contains(key)) {
                    lacking.add(section + "." + key);
                }
            }
        });
        return lacking;
    }

    /** The kinds that have no reader's list of their own to be named in, as {@code group/Kind}. */
    public static List<String> alsoListedKinds() {
        return List.copyOf(keysOf("AlsoListed", false));
    }

    /** The API group of each of Kubernetes' own kinds that is read, but for its autoscalers. */
    public static Map<String, String> builtInGroups() {
        return Stream.of(BuiltInKind.values()).collect(Collectors.toMap(BuiltInKind::toString, BuiltInKind::group));
    }

    private static Set<String> keysOf(String section, boolean hasModel) {
        return (hasModel ? Stream.of(KEPT, READ) : Stream.of(KEPT))
                .flatMap(list -> list.section(section).rules().stream())
                .filter(rule -> rule.treatment() != FieldTreatment.NO_BEARING)
                .map(rule -> rule.key() + (rule.section().equals("Emptied") ? EMPTIED : ""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Optional<Value> configMap(Document object) {
        String name = object.annotation(STATUS_ANNOTATION).isEmpty() ? object.name() : "cluster-autoscaler-status";
        Value data = object.root().get("data");
        // Users name these themselves, so they are known by their parameters.
        boolean proportional = Stream.of("linear", "ladder")
                .flatMap(mode -> data.peek(mode).stream())
                .anyMatch(params -> params.text().matches("(?is).*\"(cores|nodes)(PerReplica|ToReplicas)\".*"));
        return listed("ConfigMaps", proportional ? "cluster-proportional-autoscaler" : name)
                .map(shape -> {
                    Value named = trim(object.root(), Shape.named("Named"));
                    return data.isMapping() ? Values.with(named, List.of("data"), trim(data, shape)) : named;
                });
    }

    private Value declared(Value object, KindDeclaration declaration) {
        Value kept = trim(object, Shape.named("Named"));
        for (KeptPath path : declaration.paths()) {
            kept = path.copy(object, kept, this::declared);
        }
        return kept;
    }

    private Value declared(Value value, KeptPath.Content content) {
        return switch (content) {
            case SCALAR ->
                value.isList()
                        ? Values.list(
                                value,
                                value.items().stream()
                                        .map(item -> declared(item, content))
                                        .toList())
                        : value.isMapping() ? Values.mapping(value, Map.of()) : value;
            case WHOLE -> value;
            case TEMPLATE -> trim(value, Shape.of(PodTemplateSpec.class));
            case CONTAINERS -> trim(value, Shape.of(Container.class));
            case POD_SPEC -> value.isMapping() ? trim(KeptPath.podFieldsOf(value), Shape.of(PodSpec.class)) : value;
            case METADATA ->
                value.isMapping()
                        ? trim(
                                value.without(value.entries().stream()
                                        .map(Value::key)
                                        .filter(key -> !key.equals("labels") && !key.equals("annotations"))
                                        .toArray(String[]::new)),
                                Shape.of(ObjectMeta.class))
                        : value;
        };
    }

    /** Whatever hides pods must still be warned of, and so still stop a gate. */
    private Optional<Value> unmodelled(Document object) {
        Value stub = trim(object.root(), Shape.named(UnmodelledKinds.isWarnedOf(object) ? "Unmodelled" : "Named"));
        if (!UnmodelledKinds.isWarnedOf(object)) {
            // Through it, the pods in the input may belong to a custom resource that is warned of.
            boolean isOwned = stub.get("metadata").isMapping()
                    && stub.at("metadata", "ownerReferences").isPresent();
            return isOwned && !BuiltInKind.isBuiltIn(object.group()) ? Optional.of(stub) : Optional.empty();
        }
        return Optional.of(
                UnmodelledKinds.isWarnedOf(Values.document(stub))
                        ? stub
                        : Values.with(stub, List.of("spec", "containers"), Values.list(stub, List.of())));
    }

    private Value trim(Value value, Shape shape) {
        if (!value.isPresent()) {
            return value;
        }
        return switch (shape.section()) {
            case "Whole" -> value;
            case "Emptied" -> Values.mapping(value, Map.of());
            case "Counted" -> numbered(value);
            case "StatusText" -> Values.text(value, autoscalerStatus(scalar(value)));
            case "Url" -> Values.text(value, ShownUrl.of(scalar(value)));
            case "QuotaRefusal" -> Values.text(value, QuotaRefusals.onlyQuotaOf(scalar(value)));
            case "LastApplied" -> Values.text(value, ReplicasField.onlyReplicasOf(scalar(value)));
            default -> {
                if (value.isList()) {
                    yield Values.list(
                            value,
                            value.items().stream()
                                    .map(item -> trim(item, shape))
                                    .toList());
                }
                yield value.isMapping() ? fields(value, shape) : value;
            }
        };
    }

    /** The free text from before version 1.30 has only names, counts and times. */
    private String autoscalerStatus(String text) {
        if (AutoscalerStatusForm.isFreeText(text)) {
            return text;
        }
        try {
            Value status = trim(Source.text("status", text).value(), Shape.named("StatusFields"));
            return status.isMapping() ? YamlWriter.write(new MappingBuilder("").putAll(status)) : "";
        } catch (InputException fault) {
            // Its reader warns of an empty one too.
            return "";
        }
    }

    private Value fields(Value mapping, Shape shape) {
        Map<String, Optional<Shape>> known = fieldShapes.computeIfAbsent(shape, unused -> new HashMap<>());
        Map<String, Value> kept = new LinkedHashMap<>();
        for (Value field : mapping.entries()) {
            Optional<Shape> below = known.computeIfAbsent(field.key(), key -> shapeOf(shape, key));
            if (below.isPresent()) {
                kept.put(field.key(), trim(field, below.get()));
            } else if (keepsUnknownNames && shape.isUnknown(field.key())) {
                kept.put(field.key(), Values.nothing(field));
            }
        }
        if (Container.class.equals(shape.model())) {
            kept.putAll(startup.apply(mapping));
        }
        return Values.mapping(mapping, kept);
    }

    /** Nothing for a field that is left out. */
    private static Optional<Shape> shapeOf(Shape parent, String key) {
        Class<?> model = parent.model();
        // Some keys, such as a StorageClass's parameters, are read in any case.
        Optional<FieldRule> kept = bearing(KEPT, parent.section(), key)
                .or(() -> bearing(KEPT, parent.section(), key.toLowerCase(Locale.ROOT)));
        if (kept.isPresent() && !kept.get().section().isEmpty()) {
            return Optional.of(Shape.named(kept.get().section()));
        }
        if (model == null) {
            return kept.map(rule -> parent);
        }
        return kept.or(() -> bearing(READ, parent.section(), key)).map(rule -> modelOf(model, key));
    }

    private static Optional<FieldRule> bearing(FieldList list, String section, String key) {
        return list.section(section).rulesFor(key).stream()
                .filter(rule -> rule.treatment() != FieldTreatment.NO_BEARING)
                .findFirst();
    }

    private static Optional<Shape> listed(String section, String key) {
        return bearing(KEPT, section, key).map(rule -> Shape.named(rule.section()));
    }

    /** Texts, quantities and maps of them, such as labels, have no section. */
    private static Shape modelOf(Class<?> parent, String key) {
        return Stream.of(parent.getDeclaredFields())
                .filter(field -> field.getName().equals(key))
                .map(field -> Shape.of(itemClass(field)))
                .filter(shape -> !READ.section(shape.section()).rules().isEmpty())
                .findFirst()
                .orElse(Shape.WHOLE);
    }

    private static Class<?> itemClass(Field field) {
        return field.getType().equals(List.class)
                        && field.getGenericType() instanceof ParameterizedType list
                        && list.getActualTypeArguments()[0] instanceof Class<?> item
                ? item
                : field.getType();
    }

    /** A list of which only the length is read, as of the players on a game server. */
    private static Value numbered(Value list) {
        return Values.list(
                list,
                IntStream.rangeClosed(1, list.isList() ? list.items().size() : 0)
                        .mapToObj(number -> Values.text(list, Integer.toString(number)))
                        .toList());
    }

    private static String scalar(Value value) {
        return value.peek().map(Value::text).orElse("");
    }
}
