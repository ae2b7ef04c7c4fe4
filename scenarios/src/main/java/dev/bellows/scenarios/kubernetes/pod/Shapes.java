package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Interner;
import dev.bellows.simulator.model.PodShape;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes shapes of templates, once all objects are in. Equal shapes are one instance. */
public final class Shapes {
    private static final String POD_NAME = "statefulset.kubernetes.io/pod-name";
    private static final String POD_INDEX = "apps.kubernetes.io/pod-index";

    /** These would give every pod of a controller a shape of its own, so they are kept only if something selects them. */
    private static final List<String> PER_POD_LABELS =
            List.of(POD_NAME, POD_INDEX, "batch.kubernetes.io/job-completion-index");

    private static final Pattern ORDINAL = Pattern.compile("0|[1-9]\\d{0,8}");

    private final Admission admission;
    private final Volumes volumes;
    private final List<String> unselectedLabels;
    private final IdentityHashMap<PodTemplate, PodShape> converted = new IdentityHashMap<>();
    private final Interner<PodShape> shapes = new Interner<>();

    public Shapes(FieldReaders fields, Admission admission, Volumes volumes) {
        this.admission = admission;
        this.volumes = volumes;
        unselectedLabels = PER_POD_LABELS.stream()
                .filter(key -> !fields.selectors().selects(key))
                .toList();
    }

    /** A pod as it runs. Give it the Pod objects first: they show what a dump's missing priority classes are worth. */
    public PodShape of(PodTemplate template) {
        return converted.computeIfAbsent(template, unused -> {
            admission.learnFrom(template);
            return finish(template, admission.admit(template));
        });
    }

    /** A pod as the autoscaler pictures it from a DaemonSet's template. */
    public PodShape undefaulted(PodTemplate template) {
        return finish(template, Admission.bypass(template));
    }

    /** The pods of a StatefulSet that differ from its template's. Claims past its replicas wait for it to grow. */
    public Map<Integer, PodShape> byOrdinal(
            PodTemplate template, String name, List<String> claimTemplates, int firstOrdinal, int replicas) {
        int end = firstOrdinal + replicas;
        Map<Integer, List<String>> claims = new TreeMap<>();
        for (String claimTemplate : claimTemplates) {
            String prefix = claimTemplate + "-" + name + "-";
            Set<Integer> bound = volumes.boundSuffixes(template.namespace(), prefix).stream()
                    .filter(ORDINAL.asMatchPredicate())
                    .map(Integer::valueOf)
                    .filter(ordinal -> ordinal >= firstOrdinal)
                    .collect(Collectors.toSet());
            bound.forEach(ordinal ->
                    claims.computeIfAbsent(ordinal, unused -> new ArrayList<>()).add(prefix + ordinal));
            IntStream.range(firstOrdinal, end)
                    .filter(ordinal -> !bound.contains(ordinal))
                    .findFirst()
                    .ifPresent(ordinal -> volumes.warnOfUnbound(template, prefix + ordinal));
        }
        if (!unselectedLabels.containsAll(List.of(POD_NAME, POD_INDEX))) {
            IntStream.range(firstOrdinal, end).forEach(ordinal -> claims.putIfAbsent(ordinal, List.of()));
        }
        Map<Integer, PodShape> differing = new TreeMap<>();
        claims.forEach((ordinal, own) -> {
            PodTemplate pod = template.withClaims(own)
                    .withLabels(Map.of(POD_NAME, name + "-" + ordinal, POD_INDEX, ordinal.toString()));
            differing.put(ordinal, finish(pod, admission.admit(pod)));
        });
        differing.values().removeIf(of(template)::equals);
        return differing;
    }

    private PodShape finish(PodTemplate template, PodShape.Builder shape) {
        Map<String, String> labels = new TreeMap<>(template.labels());
        unselectedLabels.forEach(labels::remove);
        Placement.apply(template, shape);
        PodAnnotations.apply(template, shape);
        return shapes.intern(shape.namespace(template.namespace())
                .labels(labels)
                .volumes(volumes.of(template))
                .build());
    }
}
