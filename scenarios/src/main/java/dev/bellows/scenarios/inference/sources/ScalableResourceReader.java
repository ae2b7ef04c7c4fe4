package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a group of one {@link ScalableResource}: its limits, its options, and the node that it grows from zero with. */
final class ScalableResourceReader {
    private static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";

    /** Cluster API hands only these of a machine's labels on to its node. */
    private static final Pattern MANAGED_LABEL = Pattern.compile(
            "(node-role\\.kubernetes\\.io|([^/]+\\.)?(node-restriction\\.kubernetes\\.io|node\\.cluster\\.x-k8s\\.io))(/.*)?");

    private final ScalableResource resource;
    private final Map<String, String> annotations;
    private final Optional<Value> infrastructure;
    private final Warnings warnings;
    private final FoundGroupBuilder group;

    /**
     * Takes the resource.
     *
     * @param infrastructure the machine template that it refers to, if that is in the input
     * @param limits those of an OpenShift MachineAutoscaler, which writes them into the annotations
     */
    ScalableResourceReader(
            ScalableResource resource,
            Optional<Value> infrastructure,
            Optional<FoundGroup.Limits> limits,
            Warnings warnings) {
        this.resource = resource;
        this.infrastructure = infrastructure;
        this.warnings = warnings;
        annotations = new TreeMap<>(resource.annotations());
        limits.ifPresent(own -> {
            annotations.put(resource.sizeKey("min"), Integer.toString(own.min()));
            annotations.put(resource.sizeKey("max"), Integer.toString(own.max()));
        });
        group = new FoundGroupBuilder(FoundGroup.Origin.MACHINES, resource.location());
    }

    /** With {@code discovered} false, the autoscaler's flags pass it over. */
    FoundGroup read(boolean discovered) {
        group.id = Optional.of(resource.id());
        group.cluster = Optional.of(resource.cluster()).filter(name -> !name.isEmpty());
        group.desiredSize = resource.replicas();
        group.resources = capacity();
        labelsAndTaints();
        group.addToTemplate(new NodeTemplate(group.labels, List.copyOf(group.taints), group.resources));
        machineType();
        options();
        boolean paused = !resource.onOpenShift() && annotations.containsKey(resource.prefix() + "paused");
        boolean stuckAtZero = resource.replicas().equals(Optional.of(0))
                && !(group.resources.has(Resources.CPU) && group.resources.has(Resources.MEMORY));
        boolean enabled = limits() && discovered && !paused;
        // The machine template may publish the capacity, so without it the group is not known to be stuck.
        boolean mayHaveCapacity = infrastructure.isEmpty()
                && resource.machine().get("infrastructureRef").isPresent()
                && !resource.isForRancher();
        group.autoscalingEnabled = Optional.of(enabled && (!stuckAtZero || mayHaveCapacity));
        return group.build();
    }

    /** Whether the annotations give it room to have a node. */
    private boolean limits() {
        int min = annotation(resource.sizeKey("min"), ScalableResourceReader::size)
                .orElse(0);
        int max = annotation(resource.sizeKey("max"), ScalableResourceReader::size)
                .orElse(0);
        if (min > max) {
            invalid(resource.sizeKey("max"), "expected at least the minimum, " + min);
        }
        if (max == 0 || min > max) {
            return false;
        }
        group.minSize = Optional.of(min);
        group.maxSize = Optional.of(max);
        return true;
    }

    private static int size(String text) {
        if (!text.matches("\\+?\\d{1,9}")) {
            throw new IllegalArgumentException("expected a number of nodes, found " + text);
        }
        return Integer.parseInt(text);
    }

    /** Annotations come before what the machine template publishes. */
    private Resources capacity() {
        Map<String, Long> amounts = new TreeMap<>();
        infrastructure.ifPresent(template -> template.at("status", "capacity")
                .entries()
                .forEach(amount ->
                        amounts.put(amount.key(), amount.parseNumber(text -> Quantities.parse(amount.key(), text)))));
        if (resource.isForRancher()) {
            for (String name : List.of(Resources.CPU, Resources.MEMORY, Resources.EPHEMERAL_STORAGE)) {
                put(amounts, name, ScalableResource.RANCHER + "resource-" + name, "");
            }
            // Rancher's provider takes all three or none.
            return amounts.containsKey(Resources.EPHEMERAL_STORAGE) ? Resources.of(amounts) : Resources.NONE;
        }
        if (resource.onOpenShift()) {
            put(amounts, Resources.CPU, resource.prefix() + "vCPU", "");
            put(amounts, Resources.MEMORY, resource.prefix() + "memoryMb", "Mi");
            put(amounts, Resources.NVIDIA_GPU, resource.prefix() + "GPU", "");
            put(amounts, Resources.PODS, resource.prefix() + "maxPods", "");
        }
        put(amounts, Resources.CPU, CAPACITY + "cpu", "");
        put(amounts, Resources.MEMORY, CAPACITY + "memory", "");
        put(amounts, Resources.EPHEMERAL_STORAGE, CAPACITY + "ephemeral-disk", "");
        put(amounts, Resources.PODS, CAPACITY + "maxPods", "");
        // OpenShift's provider takes every GPU for NVIDIA's.
        (resource.onOpenShift() ? Optional.of(Resources.NVIDIA_GPU) : annotation(CAPACITY + "gpu-type", type -> type))
                .ifPresent(type -> put(amounts, type, CAPACITY + "gpu-count", ""));
        return Resources.of(amounts);
    }

    private void put(Map<String, Long> amounts, String name, String key, String unit) {
        annotation(key, text -> Quantities.parse(name, text + unit))
                .filter(amount -> amount > 0)
                .ifPresent(amount -> amounts.put(name, amount));
    }

    private void labelsAndTaints() {
        infrastructure.ifPresent(template -> Map.of("architecture", Labels.ARCH, "operatingSystem", Labels.OS)
                .forEach((field, label) -> template.at("status", "nodeInfo", field)
                        .optional(Value::text)
                        .ifPresent(value -> group.labels.put(label, value))));
        Value machine = resource.machine();
        machine.at("metadata", "labels").textMap().forEach((key, value) -> {
            if (resource.onOpenShift() || MANAGED_LABEL.matcher(key).matches()) {
                group.labels.put(key, value);
            }
        });
        group.labels.putAll(machine.get("labels").textMap());
        for (String label : listed("labels")) {
            String[] parts = label.split("=", 2);
            if (parts.length == 2) {
                group.labels.put(parts[0], parts[1]);
            } else {
                ignored(CAPACITY + "labels", label, "expected key=value");
            }
        }
        machine.get("taints").items().forEach(taint -> group.taints.add(TaintText.inAnyCase(taint)));
        for (String text : listed("taints")) {
            try {
                Taint taint = TaintText.parse(text);
                group.taints.removeIf(old -> old.key().equals(taint.key()) && old.effect() == taint.effect());
                group.taints.add(taint);
            } catch (IllegalArgumentException e) {
                ignored(CAPACITY + "taints", text, String.valueOf(e.getMessage()));
            }
        }
    }

    private List<String> listed(String key) {
        return Stream.of(annotations.getOrDefault(CAPACITY + key, "").split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** What prices the machine and places it. Each infrastructure provider has its own words for these. */
    private void machineType() {
        Value spec = infrastructure
                .map(template -> template.at("spec", "template", "spec"))
                .orElseGet(() -> resource.machine().at("providerSpec", "value"));
        Map<String, String> labels = NodeLabels.stable(group.labels);
        group.instanceTypes = first(
                labels.getOrDefault(Labels.INSTANCE_TYPE, ""),
                Peek.text(spec, "instanceType"),
                Peek.text(spec, "vmSize"),
                Peek.text(spec, "machineType"),
                Peek.text(spec, "type"),
                Peek.text(spec, "size"));
        String zone = Peek.text(spec, "zone");
        group.zones = first(
                labels.getOrDefault(Labels.ZONE, ""),
                Peek.text(spec, "placement", "availabilityZone"),
                zone.matches("\\d") ? Peek.text(spec, "location") + "-" + zone : zone,
                Peek.text(resource.machine(), "failureDomain").replaceFirst("^[^-]*$", ""));
        if (spec.find("spotMarketOptions").isPresent()
                || spec.find("spotVMOptions").isPresent()
                || Peek.text(spec, "preemptible").equals("true")) {
            group.spot = Optional.of(true);
        }
    }

    private static List<String> first(String... texts) {
        return Stream.of(texts).filter(text -> !text.isBlank()).limit(1).toList();
    }

    private void options() {
        String prefix = resource.prefix() + "autoscaling-options-";
        annotations.forEach((key, text) -> {
            if (key.startsWith(prefix) && !resource.isForRancher()) {
                try {
                    GroupTags.CLUSTER_API.option(group, key.substring(prefix.length()), text);
                } catch (IllegalArgumentException e) {
                    ignored(key, text, String.valueOf(e.getMessage()));
                }
            }
        });
    }

    private <T> Optional<T> annotation(String key, Function<String, T> parser) {
        try {
            return Optional.ofNullable(annotations.get(key))
                    .filter(text -> !text.isEmpty())
                    .map(parser);
        } catch (IllegalArgumentException e) {
            invalid(key, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private void invalid(String key, String problem) {
        warnings.add(
                PoolWarning.MACHINE_ANNOTATION_INVALID,
                resource.location(),
                "the annotation " + key + " is passed over, and the real autoscaler may fail on it: " + problem);
    }

    private void ignored(String key, String text, String problem) {
        warnings.add(
                InferenceWarning.TAG_IGNORED,
                resource.location(),
                "\"" + text + "\" in the annotation " + key + " is ignored: " + problem);
    }
}
