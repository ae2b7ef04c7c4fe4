package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.CronSchedule;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Metric;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the {@code triggers} of a ScaledObject or a ScaledJob. */
final class TriggerReader {
    private static final List<String> KEYS =
            List.of("type", "name", "metadata", "metricType", "useCachedMetrics", "authenticationRef");
    private static final List<String> KAFKA_TYPES = List.of("kafka", "apache-kafka");
    private static final String AVERAGE_VALUE = "AverageValue";
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
    private static final double LEAST_TARGET = 0.001;

    private TriggerReader() {}

    /** With a {@code formula}, a trigger needs no target of its own. */
    static List<TriggerManifest> read(FieldReaders fields, Value list, String namespace, boolean formula) {
        if (list.items().isEmpty()) {
            throw list.error("needs at least one trigger");
        }
        Set<String> names = new HashSet<>();
        List<TriggerManifest> triggers = new ArrayList<>();
        for (Value item : list.items()) {
            Value name = fields.checkFields(item.required(), KEYS).get("name");
            if (!name.textOr("").isEmpty() && !names.add(name.text())) {
                throw name.error(name.text() + " names two triggers; give each a name of its own");
            }
            item.get("metadata").required();
            triggers.add(
                    switch (KnownFields.requiredText(item.get("type"))) {
                        case Resources.CPU, Resources.MEMORY -> usage(item);
                        case "cron" -> window(item, triggers.size());
                        default -> external(item, namespace, triggers.size(), formula);
                    });
        }
        return triggers;
    }

    private static TriggerManifest usage(Value trigger) {
        String resource = trigger.get("type").text();
        Value metadata = trigger.get("metadata");
        // Older releases have the type among the metadata.
        Value type = metadata.get("type").isPresent() ? metadata.get("type") : trigger.get("metricType");
        boolean average = type.oneOf(List.of("Utilization", AVERAGE_VALUE)).equals(AVERAGE_VALUE);
        Value value = metadata.get("value");
        long target = average ? MilliQuantities.read(value, resource) : whole(value, 1);
        if (target == 0) {
            throw value.expected("a quantity above 0");
        }
        Optional<String> container =
                metadata.get("containerName").optional(Value::text).filter(name -> !name.isEmpty());
        return new TriggerManifest.Usage(new Metric(
                container.isPresent() ? Metric.Source.CONTAINER_RESOURCE : Metric.Source.RESOURCE,
                resource,
                container,
                average ? Metric.Target.AVERAGE_VALUE : Metric.Target.UTILIZATION,
                target));
    }

    private static TriggerManifest window(Value trigger, int index) {
        Value metadata = trigger.get("metadata");
        ZoneId zone = metadata.get("timezone").parse(CronSchedule::zone);
        Lifecycle.Schedule start = metadata.get("start").parse(text -> CronSchedule.parse(text, zone));
        Lifecycle.Schedule end = metadata.get("end").parse(text -> CronSchedule.parse(text, zone));
        if (start.equals(end)) {
            throw metadata.get("end").error("must differ from start");
        }
        int replicas = whole(metadata.get("desiredReplicas"), 1);
        // The name holds all that the value depends on, so versions of an object can have their windows side by side.
        String metric = "s" + index + "-cron (" + replicas + " from "
                + metadata.get("start").text().strip() + " to "
                + metadata.get("end").text().strip() + ", " + zone + ")";
        return new TriggerManifest.Window(
                trigger.get("name").textOr(""), metric, isAverage(trigger), start, end, replicas);
    }

    private static TriggerManifest external(Value trigger, String namespace, int index, boolean formula) {
        String type = trigger.get("type").text();
        Value metadata = trigger.get("metadata");
        KedaScaler scaler = KedaScaler.of(type);
        String prefix = "s" + index + "-";
        List<String> names = new ArrayList<>(List.of(prefix + scaler.metricName(metadata)));
        trigger.get("name").optional(Value::text).ifPresent(names::add);
        names.add(prefix + type);
        return new TriggerManifest.External(
                trigger.get("name").textOr(""),
                type,
                prefix,
                names,
                isAverage(trigger),
                targetOf(type, metadata, formula),
                scaler.activation()
                        .find(metadata)
                        .map(TriggerReader::number)
                        .orElse(scaler.activation().fallback().orElse(0)),
                trigger.get("useCachedMetrics").booleanOr(false),
                KAFKA_TYPES.contains(type) ? KafkaTopics.subscription(metadata, namespace) : Optional.empty(),
                trigger.location());
    }

    private static OptionalDouble targetOf(String type, Value metadata, boolean formula) {
        KedaScaler.Setting setting = KedaScaler.of(type).target();
        Optional<Value> stated = setting.find(metadata);
        if (formula) {
            return OptionalDouble.of(stated.map(TriggerReader::number)
                    .filter(target -> target >= LEAST_TARGET)
                    .orElse(setting.fallback().orElse(1)));
        }
        if (stated.isPresent()) {
            return OptionalDouble.of(target(stated.get()));
        }
        if (setting.isFromEnvironment(metadata)) {
            return OptionalDouble.empty();
        }
        if (setting.fallback().isEmpty() && KedaScaler.isKnown(type)) {
            throw metadata.get(setting.keys().get(0)).error("is required for a trigger of type " + type);
        }
        return setting.fallback();
    }

    static double target(Value value) {
        double target = number(value);
        if (target < LEAST_TARGET) {
            throw value.expected("a number of at least " + LEAST_TARGET);
        }
        return target;
    }

    /** Whether its {@code metricType} is {@code AverageValue}, and not {@code Value}. */
    static boolean isAverage(Value trigger) {
        return KnownFields.choice(trigger.get("metricType"), List.of(AVERAGE_VALUE, "Value"), AVERAGE_VALUE)
                .equals(AVERAGE_VALUE);
    }

    /** KEDA's metadata and annotations hold their numbers as text. */
    static double number(Value value) {
        String text = value.text().strip();
        if (!DECIMAL.matcher(text).matches() || !Double.isFinite(Double.parseDouble(text))) {
            throw value.expected("a number");
        }
        return Double.parseDouble(text);
    }

    static int whole(Value value, int least) {
        double number = number(value);
        if (number != Math.rint(number) || number < least || number > Integer.MAX_VALUE) {
            throw value.expected("a whole number from " + least + " up");
        }
        return (int) number;
    }
}
