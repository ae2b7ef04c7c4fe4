package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.simulator.model.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Puts together the pod of one role, as its operator would. What comes from the object keeps its file and line. */
final class RolePod {
    /** The fields of a PodSpec that operators take over into their own specs. */
    static final List<String> POD_FIELDS = List.of(
            "containers",
            "initContainers",
            "nodeSelector",
            "affinity",
            "tolerations",
            "topologySpreadConstraints",
            "priorityClassName",
            "runtimeClassName",
            "schedulerName",
            "hostNetwork",
            "terminationGracePeriodSeconds",
            "volumes");

    static final List<String> AFFINITIES = List.of("nodeAffinity", "podAffinity", "podAntiAffinity");

    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final List<String> AMOUNTS = List.of("requests", "limits");

    private final Value role;
    private final RoleScope scope;
    private final Map<String, String> labels;
    private final Optional<Value> template;
    private final Optional<Value> stated;

    RolePod(Value role, RoleScope scope, Map<String, String> labels) {
        this.role = role;
        this.scope = scope;
        this.labels = labels;
        template = scope.first(role.get("template"));
        stated = template.map(found -> found.get("spec"))
                .filter(Value::isPresent)
                .or(() -> scope.first(role.get("podSpec")));
    }

    String specField() {
        return stated.map(spec -> spec.location().field()).orElse("");
    }

    Value metadata() {
        Value metadata = empty();
        List<Value> sources = Stream.concat(
                        template.map(found -> found.get("metadata")).stream(),
                        scope.first(role.get("podMetadata")).stream())
                .toList();
        for (Value source : sources) {
            for (String key : List.of("labels", "annotations")) {
                metadata = overlaid(metadata, List.of(key), source.get(key));
            }
        }
        return overlaid(metadata, List.of("labels"), texts(labels));
    }

    Value spec() {
        stated.ifPresent(Value::entries);
        Value spec = stated.map(found -> template.isPresent() ? found : KeptPath.podFieldsOf(found))
                .orElseGet(this::empty);
        for (Value field : role.get("podFields").entries()) {
            Optional<Value> value = scope.first(field);
            if (value.isPresent()) {
                spec = Values.with(
                        spec,
                        AFFINITIES.contains(field.key()) ? List.of("affinity", field.key()) : List.of(field.key()),
                        value.get());
            }
        }
        return apart(Values.with(spec, List.of("containers"), Values.list(scope.entry(), containers(spec))));
    }

    /** The role's own container comes first. */
    private List<Value> containers(Value spec) {
        List<Value> others = new ArrayList<>(spec.get("containers").items());
        boolean isFromTemplate = role.get("template").isPresent()
                && Stream.of("container", "resources", "spark")
                        .noneMatch(key -> role.get(key).isPresent());
        if (isFromTemplate && others.isEmpty()) {
            throw scope.missing(role.get("template").itemsOrSelf().get(0).text() + ".spec.containers");
        }
        boolean firstIsOwn = !role.get("container").isPresent()
                && !others.isEmpty()
                && (template.isPresent() || !role.get("resources").isPresent());
        Value own = firstIsOwn
                ? others.remove(0)
                : take(others, role.get("container").textOr("main"));
        List<Value> all = new ArrayList<>(List.of(sized(own, role)));
        for (Value sidecar : role.get("sidecars").items()) {
            if (scope.allows(sidecar)) {
                all.add(sized(take(others, sidecar.get("name").text()), sidecar));
            }
        }
        all.addAll(others);
        return all;
    }

    private Value take(List<Value> containers, String name) {
        for (int i = 0; i < containers.size(); i++) {
            if (containers.get(i).get("name").textOr("").equals(name)) {
                return containers.remove(i);
            }
        }
        return texts(Map.of("name", name));
    }

    /** What the object says of the container by name is merged over what the operator gives it. */
    private Value sized(Value container, Value declared) {
        List<Value> layers = new ArrayList<>();
        scope.first(declared.get("resources")).ifPresent(layers::add);
        layers.add(container.get("resources"));
        scope.first(declared.get("overrides")).ifPresent(layers::add);
        declared.get("spark")
                .optional(part -> new SparkSizes(scope, part.text()))
                .ifPresent(sizes -> layers.add(Values.mapping(
                        scope.entry(),
                        new TreeMap<>(Map.of("requests", texts(sizes.requests()), "limits", texts(sizes.limits()))))));
        layers.forEach(RolePod::checkAmounts);
        boolean statesNone = layers.stream()
                .allMatch(layer -> AMOUNTS.stream()
                        .allMatch(key -> layer.get(key).entries().isEmpty()));
        Value resources = overlaid(empty(), List.of("requests"), declared.get("baseRequests"));
        if (statesNone) {
            resources = overlaid(resources, List.of("requests"), declared.get("defaultRequests"));
            resources = overlaid(resources, List.of("limits"), declared.get("defaultLimits"));
        }
        for (Value layer : layers) {
            for (String key : AMOUNTS) {
                resources = overlaid(resources, List.of(key), layer.get(key));
            }
        }
        return Values.with(container, List.of("resources"), resources);
    }

    /** Where they stand, so that an error names the object's own field. */
    private static void checkAmounts(Value resources) {
        resources.allowOnly(List.of("requests", "limits", "claims"));
        AMOUNTS.stream()
                .flatMap(key -> resources.get(key).entries().stream())
                .filter(Value::isPresent)
                .forEach(amount -> amount.parseNumber(text -> Quantities.exact(amount.key(), text)));
    }

    private Value apart(Value spec) {
        Value rule = role.get("antiAffinity");
        if (!rule.isPresent() || !scope.allows(rule)) {
            return spec;
        }
        List<Value> terms =
                new ArrayList<>(spec.at("affinity", "podAntiAffinity", REQUIRED).items());
        terms.add(Values.with(
                texts(Map.of("topologyKey", scope.fill(rule.get("topologyKey").text()))),
                List.of("labelSelector", "matchLabels"),
                texts(labels)));
        return Values.with(spec, List.of("affinity", "podAntiAffinity", REQUIRED), Values.list(scope.entry(), terms));
    }

    private static Value overlaid(Value base, List<String> path, Value mapping) {
        Value result = base;
        for (Value entry : mapping.entries()) {
            result = Values.with(
                    result, Stream.concat(path.stream(), Stream.of(entry.key())).toList(), entry);
        }
        return result;
    }

    private Value texts(Map<String, String> texts) {
        Map<String, Value> fields = new TreeMap<>();
        texts.forEach((key, text) -> fields.put(key, Values.text(scope.entry(), text)));
        return Values.mapping(scope.entry(), fields);
    }

    private Value empty() {
        return texts(Map.of());
    }
}
