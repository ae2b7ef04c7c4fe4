package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.workload.WorkloadPart;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds objects by the names that kubectl takes: {@code deploy/web}, and also {@code Deployment/shop/web}. */
public final class ObjectNames {
    private final Map<String, ObjectKind> kindsBySpelling = new HashMap<>();
    private final Set<String> groups = new HashSet<>();
    private final Map<String, List<Ref>> byKindAndName = new HashMap<>();
    private final Map<String, InputException> refused = new HashMap<>();
    private final Map<Ref, List<Ref>> workloadsByName = new HashMap<>();
    private final Map<Ref, Ref> wholes = new HashMap<>();

    public ObjectNames(ObjectKinds kinds) {
        for (ObjectKind kind : kinds.all()) {
            if (!kind.has(ObjectKind.Trait.NOT_NAMED_BY_EVENTS)) {
                List<String> spellings = new ArrayList<>(kind.shortNames());
                spellings.addAll(singularAndPlural(kind.refKind()));
                for (String group : kind.groups()) {
                    singularAndPlural(kind.name()).forEach(name -> spellings.add(name + "." + group));
                }
                spellings.forEach(spelling -> kindsBySpelling.put(spelling, kind));
                groups.addAll(kind.groups());
            }
        }
    }

    private static List<String> singularAndPlural(String kind) {
        return List.of(lower(kind), lower(kind) + (kind.endsWith("s") ? "es" : "s"));
    }

    static List<Ref> refs(
            List<Workload> workloads, List<DaemonSet> sets, List<Pod> pods, List<DisruptionBudget> budgets) {
        List<Ref> refs = new ArrayList<>();
        workloads.forEach(workload -> refs.add(workload.ref()));
        sets.forEach(set -> refs.add(set.ref()));
        pods.forEach(pod -> refs.add(new Ref(Ref.POD, pod.shape().namespace(), pod.name())));
        budgets.forEach(budget -> refs.add(new Ref(Ref.DISRUPTION_BUDGET, budget.namespace(), budget.name())));
        return refs;
    }

    public void add(Ref ref) {
        if (!contains(ref)) {
            byKindAndName
                    .computeIfAbsent(key(ref.kind(), ref.name()), unused -> new ArrayList<>())
                    .add(ref);
        }
    }

    /** If its fault has kept the object out of the cluster, that is the answer to whoever asks for it. */
    void refuse(Ref ref, InputException fault) {
        refused.putIfAbsent(key(ref.kind(), ref.name()), fault);
    }

    /** Whether it names an operator's object, or a role of one. */
    public boolean isOperated(Ref name) {
        return workloadsByName.containsKey(name);
    }

    /** Whether an event can name objects of that kind. */
    boolean isKind(String kind) {
        return kindsBySpelling.containsKey(lower(kind));
    }

    /** As {@link #find}, for a workload whose number of pods can be set. */
    public Ref findScalable(Value name) {
        Ref ref = find(name);
        if (!Objects.requireNonNull(kindsBySpelling.get(lower(ref.kind()))).has(ObjectKind.Trait.SCALABLE)) {
            throw name.error("a " + ref.kind() + " has no replicas to set");
        }
        List<Ref> workloads = workloadsOf(ref);
        if (workloads.size() != 1) {
            throw name.error(
                    workloads.isEmpty()
                            ? "has no pods of its own"
                            : "stands for several workloads; write one of "
                                    + workloads.stream()
                                            .map(one -> spelling(one, true))
                                            .collect(Collectors.joining(", ")));
        }
        return workloads.get(0);
    }

    /** Adds the name of a custom resource, or of a role of one, that has its pods in these workloads. */
    void addStandIn(Ref name, List<Ref> workloads) {
        add(name);
        workloadsByName.put(name, workloads);
    }

    /** Adds the name of a controller that a custom workload stands for, such as a Rollout's ReplicaSet. */
    void addPart(Ref name, WorkloadPart part) {
        add(name);
        wholes.put(name, part.whole());
    }

    /** The one workload that has the pods of a part or of a custom resource. Any other object is its own. */
    public Ref workloadOf(Ref name) {
        List<Ref> workloads = workloadsOf(name);
        return wholes.getOrDefault(name, workloads.size() == 1 ? workloads.get(0) : name);
    }

    List<Ref> workloadsOf(Ref name) {
        return workloadsByName.getOrDefault(name, List.of(name));
    }

    void remove(Ref ref) {
        byKindAndName
                .getOrDefault(key(ref.kind(), ref.name()), new ArrayList<>())
                .remove(ref);
    }

    boolean contains(Ref ref) {
        return byKindAndName
                .getOrDefault(key(ref.kind(), ref.name()), List.of())
                .contains(ref);
    }

    /** The one object that the value names. Without a namespace, it may be in any. */
    public Ref find(Value name) {
        String[] parts = name.text().strip().split("/", -1);
        if (parts.length < 2 || parts.length > 3) {
            throw name.error("write KIND/NAME or KIND/NAMESPACE/NAME, such as deployment/web"
                    + Suggestions.nearest("/" + name.text(), spellings(false))
                            .map(near -> "; did you mean " + near + "?")
                            .orElse(""));
        }
        String kind = kindOf(lower(parts[0]))
                .orElseThrow(() -> name.error("unknown kind \"" + parts[0] + "\""
                        + Suggestions.hint(
                                parts[0],
                                kindsBySpelling.values().stream()
                                        .map(known -> lower(known.refKind()))
                                        .distinct()
                                        .toList())));
        String objectName = parts[parts.length - 1];
        List<Ref> found = byKindAndName.getOrDefault(key(kind, objectName), List.of()).stream()
                .filter(ref -> parts.length == 2 || ref.namespace().equalsIgnoreCase(parts[1]))
                .toList();
        if (found.isEmpty()) {
            InputException fault = refused.get(key(kind, objectName));
            if (fault != null) {
                throw fault;
            }
            String typed = lower(kind) + "/" + (parts.length == 3 ? parts[1] + "/" : "") + objectName;
            throw name.error("there is no " + typed + hint(typed, objectName, parts.length == 3));
        }
        if (found.size() > 1) {
            throw name.error(name.text() + " is in several namespaces; write one of "
                    + found.stream().map(ref -> spelling(ref, true)).sorted().collect(Collectors.joining(", ")));
        }
        return found.get(0);
    }

    /** The right name under the wrong kind is nearer than any other name. */
    private String hint(String typed, String objectName, boolean qualified) {
        return all().filter(ref -> ref.name().equalsIgnoreCase(objectName))
                .map(ref -> "; did you mean " + spelling(ref, qualified) + "?")
                .sorted()
                .findFirst()
                .orElseGet(() -> Suggestions.hint(typed, spellings(qualified)));
    }

    private List<String> spellings(boolean qualified) {
        return all().filter(ref -> !ref.kind().equals(Ref.POD))
                .map(ref -> spelling(ref, qualified))
                .toList();
    }

    private Stream<Ref> all() {
        return byKindAndName.values().stream().flatMap(List::stream);
    }

    private static String spelling(Ref ref, boolean qualified) {
        return lower(ref.kind()) + "/" + (qualified && !ref.namespace().isEmpty() ? ref.qualifiedName() : ref.name());
    }

    /** The kind may come with a group, as kubectl prints {@code deployment.apps/web}. */
    private Optional<String> kindOf(String typed) {
        int dot = typed.indexOf('.');
        String ungrouped = dot > 0 && groups.contains(typed.substring(dot + 1)) ? typed.substring(0, dot) : typed;
        return Optional.ofNullable(kindsBySpelling.getOrDefault(typed, kindsBySpelling.get(ungrouped)))
                .map(ObjectKind::refKind);
    }

    private static String key(String kind, String name) {
        return kind + "/" + lower(name);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
