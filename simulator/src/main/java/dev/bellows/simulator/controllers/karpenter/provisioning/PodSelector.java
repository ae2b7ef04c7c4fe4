package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pods that some topology rules select. */
final class PodSelector {
    /** A selector within the listed namespaces and those that another selects. */
    record Spec(LabelSelector labels, List<String> namespaces, LabelSelector namespaceSelector) {
        static Spec of(PodShape owner, PodAffinityTerm term) {
            boolean own =
                    term.namespaces().isEmpty() && term.namespaceSelector().equals(LabelSelector.NOTHING);
            return new Spec(
                    term.selector(), own ? List.of(owner.namespace()) : term.namespaces(), term.namespaceSelector());
        }

        static Spec of(PodShape owner, SpreadConstraint spread) {
            return new Spec(spread.selector(), List.of(owner.namespace()), LabelSelector.NOTHING);
        }
    }

    final Spec spec;
    final List<KarpenterPod> selected = new ArrayList<>();
    final List<TopologyRule> rules = new ArrayList<>();

    PodSelector(Spec spec) {
        this.spec = spec;
    }

    boolean matches(PodShape pod, Map<String, Map<String, String>> namespaceLabels) {
        if (!spec.labels.matches(pod.labels())) {
            return false;
        }
        if (spec.namespaces.contains(pod.namespace())) {
            return true;
        }
        Map<String, String> labels = new HashMap<>(namespaceLabels.getOrDefault(pod.namespace(), Map.of()));
        labels.put("kubernetes.io/metadata.name", pod.namespace());
        return spec.namespaceSelector.matches(labels);
    }
}
