package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Interner;
import dev.bellows.scenarios.kubernetes.volume.VolumeClaim;
import dev.bellows.simulator.model.PodShape;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes shapes of templates, once all objects are in. Equal shapes are one instance. */
public final class PodShapes {
    private static final String POD_NAME = "statefulset.kubernetes.io/pod-name";
    private static final String POD_INDEX = "apps.kubernetes.io/pod-index";

    /** These would give every pod of a controller a shape of its own, so they are kept only if something selects them. */
    private static final List<String> PER_POD_LABELS =
            List.of(POD_NAME, POD_INDEX, "batch.kubernetes.io/job-completion-index");

    private static final Pattern ORDINAL = Pattern.compile("0|[1-9]\\d{0,8}");

    private final PodAdmission admission;
    private final Volumes volumes;
    private final List<String> unselectedLabels;
    private final IdentityHashMap<PodTemplate, PodShape> converted = new IdentityHashMap<>();
    private final Interner<PodShape> shapes = new Interner<>();

    public PodShapes(FieldReaders fields, PodAdmission admission, Volumes volumes) {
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

    /** Takes note of what a pod that is not counted shows of priority classes, runtime classes and sidecars. */
    public void learnFrom(PodTemplate pod) {
        admission.learnFrom(pod);
    }

    /** A controller's template with what admission gave a pod of the same controller. */
    public PodTemplate mutated(PodTemplate template, AdmittedPod samplePod) {
        return ReplayedMutation.repeat(samplePod, template, admission);
    }

    /** Whether admission refuses the pods of this template, in which case this warns. */
    public boolean isRefused(PodTemplate template) {
        return admission.refuses(template);
    }

    /** A pod as the autoscaler pictures it from a DaemonSet's template. */
    public PodShape undefaulted(PodTemplate template) {
        return finish(template, admission.bypass(template));
    }

    /** Takes note of the claims of so many pods of this template. */
    public void useClaims(PodTemplate template, int pods) {
        volumes.use(template, template.claims(), pods);
    }

    /** A pod of a controller. A StatefulSet makes claims for it from these templates. */
    public PodShape ofNew(PodTemplate template, List<VolumeClaim> claimTemplates) {
        // No name ends in a dash, so no claim that exists is taken for one of these.
        return of(template.withClaims(
                claimTemplates.stream().map(claim -> claim.forPod("")).toList()));
    }

    /**
     * The pods of a StatefulSet that differ from a {@linkplain #ofNew new} one. Claims past its replicas wait for it to grow.
     *
     * @param missing how many of its replicas are not among the input's pods
     */
    public Map<Integer, PodShape> byOrdinal(
            PodTemplate template,
            String name,
            List<VolumeClaim> claimTemplates,
            int firstOrdinal,
            int replicas,
            int missing) {
        int end = firstOrdinal + replicas;
        Set<Integer> ordinals = new TreeSet<>();
        for (VolumeClaim claim : claimTemplates) {
            Set<Integer> known = volumes
                    .suffixes(template.namespace(), claim.forPod(name + "-").name())
                    .stream()
                    .filter(ORDINAL.asMatchPredicate())
                    .map(Integer::valueOf)
                    .filter(ordinal -> ordinal >= firstOrdinal)
                    .collect(Collectors.toCollection(TreeSet::new));
            ordinals.addAll(known);
            known.removeIf(ordinal -> ordinal >= end);
            known.forEach(ordinal -> volumes.use(template, List.of(claim.forPod(name + "-" + ordinal)), 1));
            int toMake = Math.min(missing, replicas - known.size());
            IntStream.range(firstOrdinal, end)
                    .filter(ordinal -> toMake > 0 && !known.contains(ordinal))
                    .findFirst()
                    .ifPresent(ordinal -> volumes.use(template, List.of(claim.forPod(name + "-" + ordinal)), toMake));
        }
        if (!unselectedLabels.containsAll(List.of(POD_NAME, POD_INDEX))) {
            IntStream.range(firstOrdinal, end).forEach(ordinals::add);
        }
        Map<Integer, PodShape> differing = new TreeMap<>();
        for (int ordinal : ordinals) {
            String podName = name + "-" + ordinal;
            PodTemplate pod = template.withClaims(claimTemplates.stream()
                            .map(claim -> claim.forPod(podName))
                            .toList())
                    .withLabels(Map.of(POD_NAME, podName, POD_INDEX, Integer.toString(ordinal)));
            differing.put(ordinal, finish(pod, admission.admit(pod)));
        }
        differing.values().removeIf(ofNew(template, claimTemplates)::equals);
        return differing;
    }

    private PodShape finish(PodTemplate template, PodShape.Builder shape) {
        Map<String, String> labels = new TreeMap<>(template.labels());
        unselectedLabels.forEach(labels::remove);
        PodPlacement.apply(template, shape);
        PodAnnotations.apply(template, shape);
        return shapes.intern(shape.namespace(template.namespace())
                .labels(labels)
                .volumes(volumes.of(template))
                .usesResourceClaims(PodSpecs.usesResourceClaims(template.spec()))
                .assumedClaim(volumes.assumedClaim(template).orElse(null))
                .build());
    }
}
