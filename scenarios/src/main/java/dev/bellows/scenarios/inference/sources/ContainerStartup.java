package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.format.FlagsReader;
import dev.bellows.scenarios.kubernetes.ApiServerFlags;
import dev.bellows.scenarios.kubernetes.ControllerVariables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What Bellows itself reads of how a container is started: some flags and some variables, each by its name. */
public final class ContainerStartup {
    /** These are read for the node groups, or say where the autoscaler's ConfigMaps are. */
    private static final Set<String> DISCOVERY_FLAGS =
            Set.of("nodes", AutoDiscovery.FLAG, "cloud-provider", "namespace", "status-config-map-name");

    private final List<ControllerVariables> controllers;
    private final boolean forInference;

    private ContainerStartup(List<ControllerVariables> controllers, boolean forInference) {
        this.controllers = controllers;
        this.forInference = forInference;
    }

    /** For objects that follow a Scenario, which states the node groups. */
    public static ContainerStartup besideScenario(List<ControllerVariables> controllers) {
        return new ContainerStartup(controllers, false);
    }

    /** For objects from which the node groups and the autoscaler's version are still to be inferred. */
    public static ContainerStartup forInference(List<ControllerVariables> controllers) {
        return new ContainerStartup(controllers, true);
    }

    /** The variables that are read of the Cluster Autoscaler and of the Amazon VPC CNI. */
    public static List<String> builtInVariables() {
        return Stream.concat(
                        AutoscalerDeployment.REGION_VARIABLES.stream(), Stream.of(HetznerPools.CONFIG, VpcCni.SWITCH))
                .toList();
    }

    /** Every flag, if the container runs the Cluster Autoscaler. */
    public static Optional<List<Map.Entry<String, String>>> autoscalerFlags(Value container) {
        return AutoscalerCommandLine.arguments(container).map(AutoscalerDeployment::flagsIn);
    }

    /** What a container of that controller sets of its variables. One from a ConfigMap is {@code $(NAME)} if it may be a flag. */
    public static Map<String, String> valuesOf(ControllerVariables controller, Value container) {
        Map<String, String> all = AutoscalerCommandLine.environment(container);
        if (controller.image().isPresent()) {
            Peek.items(container, "env").stream()
                    .map(variable -> Peek.text(variable, "name"))
                    .forEach(name -> all.putIfAbsent(name, "$(" + name + ")"));
            AutoscalerDeployment.flagsIn(AutoscalerCommandLine.words(container, all))
                    .forEach(flag -> all.put(ControllerVariables.ofFlag(flag.getKey()), flag.getValue()));
        }
        Map<String, String> values = new LinkedHashMap<>();
        controller.names().stream().filter(all::containsKey).forEach(name -> values.put(name, all.get(name)));
        return values;
    }

    public boolean keepsFlag(String name) {
        return FlagsReader.isRead(name) || (forInference && DISCOVERY_FLAGS.contains(name));
    }

    /** The container's {@code command} and {@code env} with nothing else in them. Most containers have neither. */
    public Map<String, Value> fieldsRead(Value container) {
        Map<String, Value> fields = new LinkedHashMap<>();
        List<String> command = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Map<String, String> variables = new LinkedHashMap<>();
        autoscalerFlags(container).ifPresent(flags -> {
            command.add(AutoscalerCommandLine.PROGRAM);
            for (Map.Entry<String, String> flag : flags) {
                if (keepsFlag(flag.getKey())) {
                    command.add("--" + flag.getKey() + "=" + flag.getValue());
                } else if (forInference) {
                    // Its name alone tells whether the autoscaler's version would start with it.
                    command.add("--" + flag.getKey() + "=");
                }
            }
            names.addAll(AutoscalerDeployment.REGION_VARIABLES);
            if (forInference) {
                container.find("image").ifPresent(image -> fields.put("image", image));
                new HetznerPools(container)
                        .configRead()
                        .ifPresent(config -> variables.put(HetznerPools.CONFIG, config));
            }
        });
        ProportionalCommandLine.flags(container).ifPresent(flags -> {
            command.add(ProportionalCommandLine.PROGRAM);
            flags.forEach((name, value) -> command.add("--" + name + "=" + value));
        });
        Stream.of("command", "args")
                .flatMap(field -> Peek.items(container, field).stream())
                .map(word -> Peek.text(word))
                .filter(ApiServerFlags::isRead)
                .forEach(command::add);
        if (!command.isEmpty()) {
            List<Value> words =
                    command.stream().map(word -> Values.text(container, word)).toList();
            fields.put("command", Values.list(container, words));
        }
        names.add(VpcCni.SWITCH);
        Map<String, String> values = AutoscalerCommandLine.environment(container);
        names.stream().filter(values::containsKey).forEach(name -> variables.put(name, values.get(name)));
        controllers.stream()
                .filter(controller -> controller.appliesTo(container.document()))
                .forEach(controller -> variables.putAll(valuesOf(controller, container)));
        if (!variables.isEmpty()) {
            fields.put("env", environment(container, variables));
        }
        return fields;
    }

    private static Value environment(Value container, Map<String, String> values) {
        List<Value> variables = new ArrayList<>();
        values.forEach((name, value) -> {
            Map<String, Value> variable = new LinkedHashMap<>();
            variable.put("name", Values.text(container, name));
            variable.put("value", Values.text(container, value));
            variables.add(Values.mapping(container, variable));
        });
        return Values.list(container, variables);
    }
}
