package dev.bellows.scenarios.controllers.karpenter;

import static dev.bellows.scenarios.format.ValueShape.Plain.DURATION;
import static dev.bellows.scenarios.format.ValueShape.Plain.SHARE;
import static dev.bellows.scenarios.format.ValueShape.Plain.TEXT;
import static dev.bellows.scenarios.format.ValueShape.fields;
import static dev.bellows.scenarios.format.ValueShape.optional;

import dev.bellows.scenarios.controllers.karpenter.machines.MachineInputs;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.format.ValueShape;
import dev.bellows.scenarios.inference.sources.ContainerStartup;
import dev.bellows.scenarios.inference.sources.InferenceWarning;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.ControllerVariables;
import dev.bellows.scenarios.kubernetes.TrimmedTemplates;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.Durations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Karpenter's settings: those of its Deployment, or else of one of its pods, and the Scenario's over them. */
final class KarpenterSettingsReader {
    static final ValueShape.Fields SETTINGS = fields(
            optional(
                    "preference-policy",
                    new ValueShape.Choice(List.of("Respect", "Ignore")),
                    "Whether pods' preferences count"),
            optional(
                    "min-values-policy",
                    new ValueShape.Choice(List.of("Strict", "BestEffort")),
                    "Whether minValues may be lowered"),
            optional(
                    "ignore-dra-requests",
                    ValueShape.Plain.BOOLEAN,
                    "Whether pods that use ResourceClaims get no node; true if left out"),
            optional("feature-gates", TEXT, "Such as SpotToSpotConsolidation=true"),
            optional("batch-idle-duration", DURATION, "How long a batch waits for another pod; 1s if left out"),
            optional("batch-max-duration", DURATION, "How long a batch lasts at most; 10s if left out"),
            optional(
                    "vm-memory-overhead-percent",
                    SHARE,
                    "The share of a catalogue machine's memory that the node does not get"),
            optional(
                    "reserved-enis",
                    new ValueShape.Whole(0, Integer.MAX_VALUE),
                    "Network interfaces that give no pod an address"));

    static final ControllerVariables VARIABLES = ControllerVariables.withFlags(
            "karpenter",
            "karpenter/controller",
            Stream.concat(
                            SETTINGS.keys().stream().map(key -> ControllerVariables.ofFlag(key.name())),
                            MachineInputs.VARIABLES.stream())
                    .distinct()
                    .toList());

    private static final String GATES = "FEATURE_GATES";
    private static final String SPOT_TO_SPOT = "SpotToSpotConsolidation";
    private static final String NODE_REPAIR = "NodeRepair";
    private static final List<String> KNOWN_GATES =
            List.of(SPOT_TO_SPOT, NODE_REPAIR, "ReservedCapacity", "NodeOverlay", "StaticCapacity");
    private static final String GO_TRUE = "1|t|T|true|True|TRUE";
    private static final String GO_FALSE = "0|f|F|false|False|FALSE";
    private static final Pattern GATE =
            Pattern.compile("\\s*(\\w+)\\s*=\\s*(?:(" + GO_TRUE + ")|" + GO_FALSE + ")\\s*");

    private final FieldReaders fields;
    private Optional<Document> controller = Optional.empty();
    private final Map<String, Boolean> gates = new HashMap<>();
    private final Map<String, Value> values = new TreeMap<>();

    KarpenterSettingsReader(FieldReaders fields) {
        this.fields = fields;
    }

    /** Sees each object of the input. */
    void observe(Document object) {
        boolean counts = object.kind().equals(Ref.DEPLOYMENT)
                || (object.kind().equals(Ref.POD)
                        && controller
                                .filter(seen -> seen.kind().equals(Ref.DEPLOYMENT))
                                .isEmpty());
        if (counts
                && VARIABLES.appliesTo(object)
                && object.root().peek("metadata", "deletionTimestamp").isEmpty()) {
            controller = Optional.of(object);
        }
    }

    /** Settles the values, once the input's objects are in. */
    void configure(ScenarioSpec scenario) {
        Value stated = scenario.field("karpenter", "settings");
        controller.ifPresent(object -> readDeployed(object, stated));
        for (Value setting : stated.entries()) {
            if (setting.isPresent()) {
                values.put(ControllerVariables.ofFlag(setting.key()), setting);
            }
        }
        stated.get("feature-gates").optional(text -> gates(text, true)).ifPresent(gates::putAll);
        if (gates.getOrDefault(NODE_REPAIR, false)) {
            fields.simulationWarnings()
                    .add(
                            KarpenterInputWarning.KARPENTER_FEATURE_NOT_MODELLED,
                            Objects.requireNonNull(values.get(GATES)).location(),
                            "NodeRepair is not modelled: an unhealthy node is not replaced");
        }
    }

    /** By the names of the variables. */
    Map<String, Value> values() {
        return values;
    }

    boolean isOn(String gate, boolean byDefault) {
        return gates.getOrDefault(gate, byDefault);
    }

    KarpenterSettings settings(ScenarioSpec scenario) {
        KarpenterSettings usual = KarpenterSettings.DEFAULT;
        Value own = scenario.field("karpenter");
        return new KarpenterSettings(
                text("PREFERENCE_POLICY").equals(Optional.of("Ignore")),
                text("MIN_VALUES_POLICY").equals(Optional.of("BestEffort")),
                isOn(SPOT_TO_SPOT, false),
                text("BATCH_IDLE_DURATION").map(Durations::parse).orElse(usual.batchIdleDuration()),
                text("BATCH_MAX_DURATION").map(Durations::parse).orElse(usual.batchMaxDuration()),
                own.get("provisionTime")
                        .optional(time -> time.parse(Durations::parse))
                        .orElse(usual.provisionTime()),
                own.at("settings", "ignore-dra-requests")
                        .optional(Value::booleanValue)
                        .or(() -> text("IGNORE_DRA_REQUESTS").map(flag -> flag.matches(GO_TRUE)))
                        .orElse(usual.ignoresResourceClaims()),
                new KarpenterSettings.Interruptions(
                        own.get("interruptionsPerHour")
                                .optional(Value::doubleValue)
                                .orElse(usual.interruptions().perHour()),
                        own.get("interruptionNotice")
                                .optional(time -> time.parse(Durations::parse))
                                .orElse(usual.interruptions().notice())));
    }

    private Optional<String> text(String variable) {
        return Optional.ofNullable(values.get(variable)).map(Value::text);
    }

    private void readDeployed(Document object, Value stated) {
        object.root()
                .peek("spec", "replicas")
                .filter(replicas -> replicas.text().equals("0"))
                .ifPresent(replicas -> fields.warnings()
                        .add(
                                InferenceWarning.AUTOSCALER_NOT_RUNNING,
                                replicas.location(),
                                "Karpenter has no replicas, so nothing scales; the answer is for one that runs"));
        Value pod = TrimmedTemplates.templateOf(object).orElseGet(object::root);
        for (Value container : pod.at("spec", "containers").items()) {
            ContainerStartup.valuesOf(VARIABLES, container).forEach((name, text) -> {
                if (!text.isEmpty()) {
                    values.put(name, Values.text(container, text));
                }
            });
        }
        for (ValueShape.Key key : SETTINGS.keys()) {
            String name = ControllerVariables.ofFlag(key.name());
            Value value = values.get(name);
            if (value != null && !isUsable(name, value, key.shape())) {
                values.remove(name);
                if (!stated.get(key.name()).isPresent()) {
                    fields.warnings()
                            .add(
                                    KarpenterInputWarning.KARPENTER_SETTING_UNREAD,
                                    object.location(),
                                    "the value of " + name
                                            + " cannot be read, so its default is taken; state it as karpenter.settings."
                                            + key.name());
                }
            }
        }
        values.values().removeIf(value -> value.text().contains("$("));
        Optional.ofNullable(values.get(GATES)).ifPresent(text -> gates.putAll(gates(text, false)));
    }

    /** A variable is always text, also where the Scenario has a number. */
    private static boolean isUsable(String name, Value value, ValueShape shape) {
        if (shape == SHARE || shape instanceof ValueShape.Whole) {
            return value.text().matches(shape == SHARE ? "0|0?\\.\\d+" : "\\d{1,9}");
        }
        if (shape == ValueShape.Plain.BOOLEAN) {
            return value.text().matches(GO_TRUE + "|" + GO_FALSE);
        }
        try {
            shape.check(value);
            if (name.equals(GATES)) {
                gates(value, false);
            }
            return true;
        } catch (InputException unusable) {
            return false;
        }
    }

    /** Karpenter passes over a gate that it does not know, but in a Scenario that is a mistake. */
    private static Map<String, Boolean> gates(Value list, boolean strict) {
        Map<String, Boolean> gates = new HashMap<>();
        for (String entry : list.text().split(",", -1)) {
            Matcher gate = GATE.matcher(entry);
            if (gate.matches()) {
                if (strict && !KNOWN_GATES.contains(gate.group(1))) {
                    throw list.error(
                            "unknown feature gate " + gate.group(1) + Suggestions.hint(gate.group(1), KNOWN_GATES));
                }
                gates.put(gate.group(1), gate.group(2) != null);
            } else if (!entry.isBlank()) {
                throw list.expected("gates such as SpotToSpotConsolidation=true, with commas between them");
            }
        }
        return gates;
    }
}
