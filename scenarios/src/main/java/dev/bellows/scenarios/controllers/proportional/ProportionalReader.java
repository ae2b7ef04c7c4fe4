package dev.bellows.scenarios.controllers.proportional;

import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.inference.sources.Peek;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.controllers.proportional.ControlMode;
import dev.bellows.simulator.controllers.proportional.ProportionalAutoscaler;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one cluster-proportional-autoscaler's flags and parameters, and refuses what the program would. */
final class ProportionalReader {
    static final List<String> MODES = List.of("linear", "ladder");
    private static final Map<String, String> KINDS = Map.of(
            "deployment",
            Ref.DEPLOYMENT,
            "replicaset",
            Ref.REPLICA_SET,
            "replicationcontroller",
            Ref.REPLICATION_CONTROLLER);
    private static final Pattern COMPARISON = Pattern.compile("([\\w./-]+)\\s*(==?|!=)\\s*([\\w.-]*)");
    private static final Pattern MEMBERSHIP = Pattern.compile("([\\w./-]+)\\s+(in|notin)\\s*\\(\\s*([^()]*)\\)");
    private static final String DEFAULTS = "default-params";

    private final Map<String, String> flags;
    private final Value container;
    private final String namespace;

    ProportionalReader(Map<String, String> flags, Value container, String namespace) {
        this.flags = flags;
        this.container = container;
        this.namespace = namespace;
    }

    boolean hasUnknownVariable() {
        return flags.entrySet().stream()
                .anyMatch(flag ->
                        !flag.getKey().equals("namespace") && flag.getValue().contains("$"));
    }

    String required(String flag) {
        String value = flags.getOrDefault(flag, "");
        if (value.isEmpty()) {
            throw fault(flag, "is required");
        }
        return value;
    }

    ProportionalAutoscaler fromConfigMap(Value data) {
        Value entry = onlyMode(data);
        return read(entry, entry.text(), json -> withParameters(entry.key(), json));
    }

    /** The program makes its ConfigMap of these if there is none. */
    Optional<ProportionalAutoscaler> fromDefaults() {
        return Optional.ofNullable(flags.get(DEFAULTS))
                .map(text -> read(placeOf(DEFAULTS), text, json -> {
                    Value entry = onlyMode(json);
                    return withParameters(entry.key(), entry);
                }));
    }

    private record Parameters(ControlMode mode, boolean includeUnschedulableNodes) {}

    private ProportionalAutoscaler read(Value place, String json, Function<Value, Parameters> reader) {
        Parameters parameters;
        try {
            parameters = reader.apply(Source.text("its JSON", json).value());
        } catch (InputException fault) {
            throw new InputException(place.location(), String.valueOf(fault.getMessage()), fault);
        }
        String period = flags.getOrDefault("poll-period-seconds", "10");
        if (!period.matches("[1-9]\\d{0,8}")) {
            throw fault("poll-period-seconds", "must be a whole number from 1");
        }
        return new ProportionalAutoscaler(
                targets(),
                parameters.mode,
                parameters.includeUnschedulableNodes,
                nodeLabels(),
                Integer.parseInt(period));
    }

    private static Value onlyMode(Value data) {
        if (data.allowOnly(MODES).entries().size() != 1) {
            throw data.error("must have one key, linear or ladder");
        }
        return data.entries().get(0);
    }

    private static Parameters withParameters(String mode, Value json) {
        return new Parameters(
                mode.equals("linear")
                        ? linear(json)
                        : new ControlMode.Ladder(
                                steps(field(json, "coresToReplicas")), steps(field(json, "nodesToReplicas"))),
                field(json, "includeUnschedulableNodes").booleanOr(false));
    }

    private static ControlMode linear(Value json) {
        double cores = ratio(field(json, "coresPerReplica"));
        double nodes = ratio(field(json, "nodesPerReplica"));
        if (cores == 0 && nodes == 0) {
            throw json.error("needs coresPerReplica or nodesPerReplica above 0");
        }
        int min = Math.max(
                1, field(json, "min").optional(value -> value.intValue(0)).orElse(0));
        int max = field(json, "max")
                .optional(value -> value.intValue(0))
                .filter(stated -> stated > 0)
                .orElse(Integer.MAX_VALUE);
        if (max < min) {
            throw field(json, "max").expected("at least min, which is " + min);
        }
        return new ControlMode.Linear(
                cores, nodes, min, max, field(json, "preventSinglePointFailure").booleanOr(false));
    }

    private static double ratio(Value value) {
        double ratio = value.optional(Value::doubleValue).orElse(0.0);
        if (ratio < 0) {
            throw value.expected("a number from 0");
        }
        return ratio;
    }

    private static NavigableMap<Long, Integer> steps(Value list) {
        NavigableMap<Long, Integer> steps = new TreeMap<>();
        for (Value step : list.items()) {
            if (step.items().size() != 2) {
                throw step.expected("a size and its replicas, such as [64, 3]");
            }
            steps.put(step.get(0).longValue(0, Long.MAX_VALUE), step.get(1).intValue(0));
        }
        return steps;
    }

    private static Value field(Value json, String key) {
        return Peek.anyCase(json, key);
    }

    private List<Ref> targets() {
        List<Ref> targets = new ArrayList<>();
        for (String target : required("target").toLowerCase(Locale.ROOT).split(",", -1)) {
            String[] parts = target.strip().split("/", -1);
            String kind = KINDS.get(parts[0]);
            if (kind == null || parts.length != 2 || parts[1].isEmpty()) {
                throw fault("target", "must be deployment/NAME, replicaset/NAME or replicationcontroller/NAME");
            }
            targets.add(new Ref(kind, namespace, parts[1]));
        }
        return targets;
    }

    private LabelSelector nodeLabels() {
        String selector = flags.getOrDefault("nodelabels", "");
        // The commas between parentheses part values, not requirements.
        return selector.isBlank()
                ? LabelSelector.EVERYTHING
                : new LabelSelector(Stream.of(selector.split(",(?![^(]*\\))", -1))
                        .map(part -> requirement(part.strip()))
                        .toList());
    }

    private Requirement requirement(String text) {
        for (Pattern form : List.of(COMPARISON, MEMBERSHIP)) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                boolean negated = List.of("!=", "notin").contains(parts.group(2));
                return new Requirement(
                        parts.group(1),
                        negated ? Requirement.Operator.NOT_IN : Requirement.Operator.IN,
                        List.of(parts.group(3).strip().split("\\s*,\\s*", -1)));
            }
        }
        if (!text.matches("!?[\\w./-]+")) {
            throw fault("nodelabels", "must be a label selector, such as pool=web,zone=a");
        }
        return text.startsWith("!")
                ? new Requirement(text.substring(1), Requirement.Operator.DOES_NOT_EXIST, List.of())
                : new Requirement(text, Requirement.Operator.EXISTS, List.of());
    }

    private InputException fault(String flag, String problem) {
        return placeOf(flag).error("--" + flag + " " + problem);
    }

    private Value placeOf(String flag) {
        return Stream.of("command", "args")
                .flatMap(field -> container.get(field).items().stream())
                .filter(word -> word.textOr("").startsWith("--" + flag))
                .reduce((first, last) -> last)
                .orElse(container);
    }
}
