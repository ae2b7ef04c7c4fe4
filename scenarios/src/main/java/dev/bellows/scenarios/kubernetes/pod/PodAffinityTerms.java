package dev.bellows.scenarios.kubernetes.pod;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import java.util.List;
import java.util.stream.Stream;

/** Looks at all of a pod's terms about other pods: required and preferred, for and against. */
final class PodAffinityTerms {
    private PodAffinityTerms() {}

    /** Whether any names or selects namespaces, even if only the pod's own. */
    static boolean crossNamespaces(PodSpec spec) {
        Affinity affinity = spec.getAffinity();
        if (affinity == null) {
            return false;
        }
        var with = affinity.getPodAffinity();
        var against = affinity.getPodAntiAffinity();
        return (with != null
                        && cross(
                                with.getRequiredDuringSchedulingIgnoredDuringExecution(),
                                with.getPreferredDuringSchedulingIgnoredDuringExecution()))
                || (against != null
                        && cross(
                                against.getRequiredDuringSchedulingIgnoredDuringExecution(),
                                against.getPreferredDuringSchedulingIgnoredDuringExecution()));
    }

    private static boolean cross(List<PodAffinityTerm> required, List<WeightedPodAffinityTerm> preferred) {
        return Stream.concat(required.stream(), preferred.stream().map(WeightedPodAffinityTerm::getPodAffinityTerm))
                .anyMatch(term -> !term.getNamespaces().isEmpty() || term.getNamespaceSelector() != null);
    }
}
