package dev.bellows.simulator.controllers.kueue.admission;

import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Which flavors suit a pod, and what a flavor does to the pods that get it. */
final class FlavorRules {
    private FlavorRules() {}

    /** Why the pod cannot use the flavor. Only the labels that the flavor sets are compared. */
    static Optional<String> whyUnsuitable(ResourceFlavor flavor, PodShape pod) {
        for (Taint taint : flavor.nodeTaints()) {
            if (taint.isHard()
                    && !taint.isToleratedBy(pod.tolerations())
                    && !taint.isToleratedBy(flavor.tolerations())) {
                return Optional.of("its pods do not tolerate the taint " + taint);
            }
        }
        Map<String, String> labels = flavor.nodeLabels();
        for (Map.Entry<String, String> wanted : pod.nodeSelector().entrySet()) {
            String value = labels.get(wanted.getKey());
            if (value != null && !value.equals(wanted.getValue())) {
                return Optional.of("its pods select " + wanted.getKey() + "=" + wanted.getValue()
                        + ", and the flavor has " + value);
            }
        }
        List<LabelSelector> terms = pod.nodeAffinity().terms();
        boolean matches = terms.isEmpty()
                || terms.stream()
                        .anyMatch(term -> term.requirements().stream()
                                .allMatch(one -> !labels.containsKey(one.key()) || one.accepts(labels.get(one.key()))));
        return matches ? Optional.empty() : Optional.of("its pods' node affinity rejects the labels " + labels);
    }

    static PodShape place(PodShape pod, List<ResourceFlavor> flavors) {
        Map<String, String> selector = new TreeMap<>(pod.nodeSelector());
        List<Toleration> tolerations = new ArrayList<>(pod.tolerations());
        for (ResourceFlavor flavor : flavors) {
            selector.putAll(flavor.nodeLabels());
            for (Toleration toleration : flavor.tolerations()) {
                if (!tolerations.contains(toleration)) {
                    tolerations.add(toleration);
                }
            }
        }
        PodShape placed =
                pod.toBuilder().nodeSelector(selector).tolerations(tolerations).build();
        return placed.equals(pod) ? pod : placed;
    }
}
