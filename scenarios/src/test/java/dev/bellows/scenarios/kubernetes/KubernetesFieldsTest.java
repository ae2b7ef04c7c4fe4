package dev.bellows.scenarios.kubernetes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bellows.scenarios.controllers.podautoscalers.PodAutoscalerObjects;
import dev.bellows.scenarios.controllers.resourcequota.ResourceQuotaInput;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.document.coverage.FieldList;
import dev.bellows.scenarios.document.coverage.FieldRule;
import dev.bellows.scenarios.document.coverage.FieldTreatment;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.simulator.Diagnostic;
import io.fabric8.kubernetes.api.model.FieldsV1;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.json.JsonMapper;

/** Holds kubernetes-fields.txt to the fabric8 model, and the readers to what it says of them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KubernetesFieldsTest {
    /** A mapping of some class, and the object that it is in. */
    private record Sample(Map<String, Object> mapping, Map<String, Object> object) {}

    /** What reading came to: an error's text, or else the inventory, and the warnings. */
    private record Outcome(Object result, List<Diagnostic> warnings) {}

    private static final FieldList LIST = FieldList.load("kubernetes-keys.txt", "kubernetes-fields.txt");
    private static final List<Class<?>> KINDS = Stream.<Class<?>>concat(
                    Stream.of(BuiltInKind.values()).map(BuiltInKind::model), Stream.of(HorizontalPodAutoscaler.class))
            .toList();
    private static final JsonMapper JSON = new JsonMapper();

    private final Map<Class<?>, List<Sample>> samples = new HashMap<>();

    KubernetesFieldsTest() {
        Object objects = new Load(LoadSettings.builder().build())
                .loadFromInputStream(getClass().getResourceAsStream("every-class.yaml"));
        for (Object object : (List<?>) objects) {
            KINDS.stream()
                    .filter(kind -> kind.getSimpleName().equals(mapping(object).get("kind")))
                    .forEach(kind -> collect(kind, object, mapping(object)));
        }
    }

    /** The kinds that are read, and every class that a field which is read leads to. */
    static List<Class<?>> classes() {
        List<Class<?>> all = new ArrayList<>(KINDS);
        for (int i = 0; i < all.size(); i++) {
            Class<?> model = all.get(i);
            fields(model).forEach((name, type) -> {
                if (has(model, name, FieldTreatment.READ) && isModel(element(type)) && !all.contains(element(type))) {
                    all.add(element(type));
                }
            });
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("classes")
    void everyFieldOfTheModelIsListedAndNoOther(Class<?> model) {
        assertEquals(
                fields(model).keySet(), rules(model).map(FieldRule::key).collect(Collectors.toSet()), model.getName());
    }

    @Test
    void noFieldBothHasBearingAndHasNone() {
        List<String> both = classes().stream()
                .flatMap(model -> fields(model).keySet().stream()
                        .filter(name -> has(model, name, FieldTreatment.NO_BEARING)
                                && LIST.section(model.getSimpleName())
                                                .rulesFor(name)
                                                .size()
                                        > 1)
                        .map(name -> model.getSimpleName() + "." + name))
                .toList();

        assertEquals(List.of(), both);
    }

    /** A reader shows that it looks at a field by refusing a value of the wrong shape, or by another result. */
    @ParameterizedTest
    @MethodSource("classes")
    void whatIsListedAsReadIsRead(Class<?> model) {
        assertEquals(
                List.of(), keys(model, rule -> rule.treatment() == FieldTreatment.READ && !isNoticed(model, rule)));
    }

    @ParameterizedTest
    @MethodSource("classes")
    void whatIsDeclaredIsWarnedOf(Class<?> model) {
        assertEquals(List.of(), keys(model, rule -> rule.treatment().warns() && !isWarnedOf(model, rule)));
    }

    @ParameterizedTest
    @MethodSource("classes")
    void whatHasNoBearingIsNotRead(Class<?> model) {
        assertEquals(
                List.of(),
                keys(model, rule -> rule.treatment() == FieldTreatment.NO_BEARING && isRefused(model, rule)),
                "list these as read");
    }

    private boolean isNoticed(Class<?> model, FieldRule rule) {

        return !rule.section().isEmpty()
                || isMarker(element(fields(model).get(rule.key())))
                || samples.getOrDefault(model, List.of()).stream()
                        .anyMatch(sample -> !read(json(sample.object))
                                .equals(read(with(sample, rule.key(), misfit(model, rule.key())))));
    }

    /** Of these a reader may only ask whether they are there, which one object alone does not show. */
    private static boolean isMarker(Class<?> type) {
        return isModel(type) && type.getSimpleName().endsWith("VolumeSource");
    }

    private boolean isRefused(Class<?> model, FieldRule rule) {
        return samples.getOrDefault(model, List.of()).stream()
                .limit(1)
                .anyMatch(sample -> read(with(sample, rule.key(), List.of(List.of("odd")))).result instanceof String);
    }

    private boolean isWarnedOf(Class<?> model, FieldRule rule) {
        return samples.get(model).stream().anyMatch(sample -> isWarnedOf(sample, rule, example(model, rule)));
    }

    private static Object example(Class<?> model, FieldRule rule) {
        Type type = fields(model).get(rule.key());
        if (rule.condition() == FieldRule.Condition.IF) {
            return rule.operands().get(0);
        }
        if (isModel(element(type))) {
            Map<String, String> some = new TreeMap<>();
            fields(element(type)).forEach((name, inner) -> some.put(name, "some"));
            return type instanceof ParameterizedType ? List.of(some) : some;
        }
        return type == Boolean.class ? true : 7;
    }

    private static boolean isWarnedOf(Sample sample, FieldRule rule, Object value) {
        String changed = with(sample, rule.key(), value);
        Outcome outcome = rule.treatment().needsRollout()
                ? read(json(sample.object), changed.replace("\"old\"", "\"new\""))
                : read(changed);
        boolean early = rule.treatment().needsRollout() && says(read(changed), rule);
        return says(outcome, rule) && !early;
    }

    private static boolean says(Outcome outcome, FieldRule rule) {
        return outcome.warnings.stream()
                .anyMatch(warning -> warning.place().field().endsWith(rule.key())
                        && warning.text().endsWith(rule.consequence())
                        && warning.mayBeWrong() == rule.treatment().isDoubt());
    }

    /** Types and times are read leniently, so for those it is a value that changes the result. */
    private static Object misfit(Class<?> model, String name) {
        if (name.equals("apiVersion") && KINDS.contains(model)) {
            return "events/v1";
        }
        if (name.matches("last(Transition|Heartbeat)Time")) {
            return "2099-01-01T00:00:00Z";
        }
        Type type = fields(model).get(name);
        return type instanceof ParameterizedType || type == FieldsV1.class || isModel(element(type))
                ? "odd"
                : Map.of("odd", "shape");
    }

    private static Outcome read(String... objects) {
        Warnings warnings = new Warnings();
        KubernetesObjects all = ObjectsFixture.withoutControllers(warnings);
        PodAutoscalerObjects autoscalers = all.register(PodAutoscalerObjects::new);
        all.register(new ResourceQuotaInput()::newReader);
        try {
            Stream.of(objects).forEach(object -> Source.text("in.json", object).read(all::add));
            Inventory inventory = all.finish();
            autoscalers.faults().values().stream().findFirst().ifPresent(fault -> {
                throw fault;
            });
            return new Outcome(
                    List.of(inventory, autoscalers.entries(KeptEvents.ALL).horizontal()),
                    Diagnostic.concat(
                            warnings.diagnostics(), all.simulationWarnings().diagnostics()));
        } catch (InputException refusal) {
            return new Outcome(refusal.getMessage(), List.of());
        }
    }

    private static String with(Sample sample, String key, Object value) {
        Map<String, Object> before = new LinkedHashMap<>(sample.mapping);
        sample.mapping.put(key, value);
        String text = json(sample.object);
        sample.mapping.clear();
        sample.mapping.putAll(before);
        return text;
    }

    private static String json(Object object) {
        return JSON.writeValueAsString(object);
    }

    private void collect(Class<?> model, Object value, Map<String, Object> object) {
        if (value instanceof List<?> items) {
            items.forEach(item -> collect(model, item, object));
        } else if (value instanceof Map && isModel(model)) {
            samples.computeIfAbsent(model, unused -> new ArrayList<>()).add(new Sample(mapping(value), object));
            Map<String, Type> fields = fields(model);
            mapping(value).forEach((name, child) -> collect(element(fields.get(name)), child, object));
        }
    }

    @SuppressWarnings("unchecked") // All keys in the file are texts.
    private static Map<String, Object> mapping(Object value) {
        return (Map<String, Object>) value;
    }

    private static List<String> keys(Class<?> model, Predicate<FieldRule> faulty) {
        return rules(model)
                .filter(faulty)
                .map(rule -> model.getSimpleName() + "." + rule.key())
                .toList();
    }

    private static Stream<FieldRule> rules(Class<?> model) {
        return LIST.section(model.getSimpleName()).rules().stream();
    }

    private static boolean has(Class<?> model, String name, FieldTreatment treatment) {
        return rules(model).anyMatch(rule -> rule.key().equals(name) && rule.treatment() == treatment);
    }

    private static Map<String, Type> fields(Class<?> model) {
        Map<String, Type> fields = new TreeMap<>();
        for (Field field : model.getDeclaredFields()) {
            if (field.isAnnotationPresent(JsonProperty.class)) {
                fields.put(field.getAnnotation(JsonProperty.class).value(), field.getGenericType());
            }
        }
        return fields;
    }

    /** The class of a list's items or of a map's values, or else the class itself. */
    private static Class<?> element(Type type) {
        if (type instanceof ParameterizedType collection) {
            Type[] arguments = collection.getActualTypeArguments();
            return element(arguments[arguments.length - 1]);
        }
        return (Class<?>) type;
    }

    private static boolean isModel(Class<?> type) {
        return type.getName().startsWith("io.fabric8.")
                && !Set.of(FieldsV1.class, Quantity.class, IntOrString.class).contains(type);
    }
}
