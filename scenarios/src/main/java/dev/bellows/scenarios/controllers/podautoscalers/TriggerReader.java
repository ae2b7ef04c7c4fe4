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
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the {@code triggers} of a ScaledObject or a ScaledJob. */
final class TriggerReader {
    private static final List<String> KEYS =
            List.of("type", "name", "metadata", "metricType", "useCachedMetrics", "authenticationRef");
    private static final String AVERAGE_VALUE = "AverageValue";
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
    private static final double LEAST_TARGET = 0.001;

    private TriggerReader() {}

    /** With a {@code formula}, a trigger needs no target of its own. */
    static List<TriggerManifest> read(FieldReaders fields, Value list, boolean formula) {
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
                        default -> external(fields, item, triggers.size(), formula);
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
        return new TriggerManifest.Window(metric, metricType(trigger), start, end, replicas);
    }

    private static TriggerManifest external(FieldReaders fields, Value trigger, int index, boolean formula) {
        String type = trigger.get("type").text();
        Value metadata = trigger.get("metadata");
        KedaScaler scaler = KedaScaler.of(type);
        Optional<Value> stated = scaler.target().find(metadata);
        boolean fromEnvironment = scaler.target().isFromEnvironment(metadata);
        if (fromEnvironment || (stated.isEmpty() && scaler.target().fallback().isEmpty())) {
            if (!fromEnvironment && !formula && KedaScaler.isKnown(type)) {
                throw metadata.get(scaler.target().keys().get(0)).error("is required for a trigger of type " + type);
            }
            fields.simulationWarnings()
                    .add(
                            PodAutoscalerWarning.POD_AUTOSCALER_FEATURE_NOT_MODELLED,
                            trigger.location(),
                            "the target of this " + type
                                    + " trigger is not known, so it asks for no replicas; state it as metadata."
                                    + scaler.target().keys().get(0));
            return new TriggerManifest.Unread();
        }
        double target =
                stated.map(TriggerReader::number).orElseGet(scaler.target().fallback()::getAsDouble);
        if (target < LEAST_TARGET) {
            if (formula) {
                return new TriggerManifest.Unread();
            }
            throw stated.orElseThrow().expected("a number of at least " + LEAST_TARGET);
        }
        String prefix = "s" + index + "-";
        List<String> names = new ArrayList<>(List.of(prefix + scaler.metricName(metadata)));
        trigger.get("name").optional(Value::text).ifPresent(names::add);
        names.add(prefix + type);
        return new TriggerManifest.External(
                index,
                names,
                metricType(trigger),
                target,
                scaler.activation()
                        .find(metadata)
                        .map(TriggerReader::number)
                        .orElse(scaler.activation().fallback().orElse(0)),
                trigger.location());
    }

    private static Metric.Target metricType(Value trigger) {
        return KnownFields.choice(trigger.get("metricType"), List.of(AVERAGE_VALUE, "Value"), AVERAGE_VALUE)
                        .equals("Value")
                ? Metric.Target.VALUE
                : Metric.Target.AVERAGE_VALUE;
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
