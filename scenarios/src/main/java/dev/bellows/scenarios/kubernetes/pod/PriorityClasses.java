package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/** Priority classes, and the priority that a pod gets from them. */
final class PriorityClasses {
    /** A priority, and whether it lets a pod preempt others. */
    record Priority(int value, boolean preempts) {}

    private static final String NEVER = "Never";
    private static final Priority NONE = new Priority(0, true);

    private final Warnings warnings;
    private final Map<String, Priority> classes = new HashMap<>(Map.of(
            "system-cluster-critical", new Priority(2_000_000_000, true),
            "system-node-critical", new Priority(2_000_001_000, true)));
    private final Map<String, Priority> globalDefaults = new TreeMap<>();
    private final Set<String> everDefault = new HashSet<>();
    private final Map<String, Priority> seenOnPods = new HashMap<>();

    PriorityClasses(Warnings warnings) {
        this.warnings = warnings;
    }

    void add(ObjectIdentity id, Value root) {
        String policy = KnownFields.choice(root.get("preemptionPolicy"), PodSpecReader.PREEMPTION_POLICIES, "");
        Priority priority =
                new Priority(root.get("value").optional(Value::intValue).orElse(0), !policy.equals(NEVER));
        classes.put(id.name(), priority);
        globalDefaults.remove(id.name());
        if (root.get("globalDefault").booleanOr(false)) {
            globalDefaults.put(id.name(), priority);
            everDefault.add(id.name());
        }
    }

    /** A dumped pod shows the value of its class, for the templates of a dump that left the classes out. */
    void learnFrom(PodTemplate pod) {
        PodSpec spec = pod.spec();
        if (pod.admitted() && spec.getPriority() != null) {
            seenOnPods.putIfAbsent(spec.getPriorityClassName(), stated(spec, NONE));
        }
    }

    Priority of(PodTemplate template) {
        PodSpec spec = template.spec();
        String name = spec.getPriorityClassName();
        if (spec.getPriority() != null && (template.admitted() || !classes.containsKey(name))) {
            return stated(spec, NONE);
        }
        if (name.isEmpty()) {
            Optional<Priority> fallback = template.admitted() ? Optional.empty() : globalDefault();
            return stated(spec, fallback.orElse(NONE));
        }
        Priority ofClass = classes.getOrDefault(name, seenOnPods.get(name));
        if (ofClass == null) {
            warnings.add(
                    PodWarning.PRIORITY_CLASS_MISSING,
                    "missing priority classes",
                    template.location(),
                    "PriorityClass " + name + " is not in the input, so its pods get priority 0");
            return stated(spec, NONE);
        }
        return new Priority(ofClass.value, stated(spec, ofClass).preempts);
    }

    /** The value of a class, or the default for the empty name. */
    OptionalInt valueOf(String name) {
        Priority priority =
                name.isEmpty() ? globalDefault().orElse(NONE) : classes.getOrDefault(name, seenOnPods.get(name));
        return priority == null ? OptionalInt.empty() : OptionalInt.of(priority.value);
    }

    /** The class that a pod names once admission has given it the default one; empty if none. */
    String nameOf(PodTemplate template) {
        String stated = template.spec().getPriorityClassName();
        return stated.isEmpty() && !template.admitted()
                ? globalDefaultClass().map(Map.Entry::getKey).orElse("")
                : stated;
    }

    boolean isDefault(String name) {
        return everDefault.contains(name);
    }

    private Optional<Priority> globalDefault() {
        return globalDefaultClass().map(Map.Entry::getValue);
    }

    /** Of several defaults, the API server takes the lowest. */
    private Optional<Map.Entry<String, Priority>> globalDefaultClass() {
        return globalDefaults.entrySet().stream().min(Comparator.comparingInt(named -> named.getValue().value));
    }

    /** What the spec itself says, and the fallback for the rest. */
    static Priority stated(PodSpec spec, Priority fallback) {
        return new Priority(
                spec.getPriority() == null ? fallback.value : spec.getPriority(),
                fallback.preempts && !spec.getPreemptionPolicy().equals(NEVER));
    }
}
